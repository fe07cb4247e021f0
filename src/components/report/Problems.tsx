import { Link } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { capitalise, formatCount, plural } from '../../lib/words.ts';
import type { Problem } from '../../model/problem.ts';
import { SEVERITY_TONES } from '../../model/tones.ts';
import type { DocumentInfo } from '../../worker/report.ts';
import { Button } from '../controls/Button.tsx';
import { Text } from '../controls/Text.tsx';
import { ToneIcon } from '../controls/Tone.tsx';
import { usePage, useSlice } from '../state/hooks.ts';
import { viewOf } from '../state/state.ts';
import './findings.css';

const FIRST_PROBLEMS = 6;

function ProblemItem({
  problem,
  isChosen,
  hasSource,
}: {
  problem: Problem;
  isChosen: boolean;
  hasSource: boolean;
}) {
  const { goToProblem, showPlace, chooseProblem, openShare } = usePage();
  const { severity, message, rule, place } = problem;
  const item = useRef<HTMLLIElement>(null);
  const scrollRequest = useSlice((state) =>
    isChosen && state.scrollRequest?.target === 'problem' ? state.scrollRequest : undefined,
  );
  useEffect(() => {
    if (scrollRequest) item.current?.scrollIntoView({ block: 'center' });
  }, [scrollRequest]);

  return (
    <li ref={item} aria-current={isChosen} data-tone={SEVERITY_TONES[severity]}>
      <ToneIcon tone={SEVERITY_TONES[severity]} />
      <button type="button" className="findings-statement" onClick={() => void goToProblem(problem)}>
        <b className="findings-severity">{capitalise(severity)}</b>{' '}
        <span>
          <Text>{message}</Text>
        </span>
      </button>
      <code className="findings-rule">{rule}</code>
      {hasSource && (
        <>
          <button type="button" className="button-link" onClick={() => showPlace(place)}>
            Line {place.line}
            {rule === 'json/syntax' && `, column ${place.column}`}
          </button>
          <Button
            icon={Link}
            className="is-plain"
            label="Link to this problem"
            onClick={() => void chooseProblem(problem).then(openShare)}
          />
        </>
      )}
    </li>
  );
}

export function Problems({ document: { problems, omitted, source } }: { document: DocumentInfo }) {
  const [showsAll, setShowsAll] = useState(false);
  const chosen = useSlice((state) => viewOf(state).problem);
  if (problems.length === 0) return null;
  const chosenIndex = problems.findIndex(
    ({ rule, target }) => rule === chosen?.rule && target === chosen.pointer,
  );
  const listed = showsAll || chosenIndex >= FIRST_PROBLEMS ? problems : problems.slice(0, FIRST_PROBLEMS);
  return (
    <section className="findings card" aria-labelledby="problems">
      <h2 id="problems">Problems</h2>
      <ul>
        {listed.map((problem, index) => (
          <ProblemItem
            key={index}
            problem={problem}
            isChosen={index === chosenIndex}
            hasSource={source !== 'none'}
          />
        ))}
      </ul>
      {(listed.length < problems.length || omitted > 0) && (
        <footer className="quiet small">
          {listed.length < problems.length && (
            <button type="button" className="button-link" onClick={() => setShowsAll(true)}>
              Show all {formatCount(problems.length)}
            </button>
          )}
          {omitted > 0 &&
            `${plural(omitted, 'more problem is', 'more problems are')} counted but not listed.`}
        </footer>
      )}
    </section>
  );
}
