import { Link } from 'lucide-react';
import { capitalise, formatCount, plural } from '../../lib/words.ts';
import type { Problem } from '../../model/problem.ts';
import { SEVERITY_TONES } from '../../model/tones.ts';
import type { DocumentInfo } from '../../worker/page-info.ts';
import { Button, LinkButton } from '../controls/Button.tsx';
import { Sentence } from '../controls/Text.tsx';
import { ToneIcon } from '../controls/Tone.tsx';
import { useApp, useSelector } from '../state/hooks.ts';
import { getView } from '../state/state.ts';
import { useScrollRequest } from '../sections/use-scroll-request.ts';
import './problems.css';
import { useShortList } from '../controls/use-short-list.ts';

const FIRST_PROBLEMS = 2;

function ProblemItem({ problem, isChosen }: { problem: Problem; isChosen: boolean }) {
  const { goToProblem, showInSource, chooseProblem, openShare } = useApp();
  const hasSource = useSelector(({ page }) => page?.document?.source !== 'none');
  const { severity, message, rule, place } = problem;
  const item = useScrollRequest<HTMLLIElement>('problem', () => isChosen);

  return (
    <li ref={item} aria-current={isChosen} data-tone={SEVERITY_TONES[severity]}>
      <ToneIcon tone={SEVERITY_TONES[severity]} />
      <button type="button" className="problems-statement" onClick={() => void goToProblem(problem)}>
        <b className="problems-severity">{capitalise(severity)}</b>{' '}
        <span>
          <Sentence>{message}</Sentence>
        </span>{' '}
        <code className="problems-rule">{rule}</code>
      </button>
      {hasSource && (
        <div className="problems-links">
          <LinkButton onClick={() => showInSource(place)}>
            Line {place.line}
            {rule === 'json/syntax' && `, column ${place.column}`}
          </LinkButton>
          <Button
            icon={Link}
            className="is-plain is-small"
            label="Link to this problem"
            onClick={() => void chooseProblem(problem).then(openShare)}
          />
        </div>
      )}
    </li>
  );
}

/** A document's errors, warnings and notes. Each leads to its row and to its line in the source. */
export function Problems({ document: { problems, omitted } }: { document: DocumentInfo }) {
  const chosen = useSelector((state) => getView(state).problem);
  const chosenIndex = problems.findIndex(
    ({ rule, target }) => rule === chosen?.rule && target === chosen.pointer,
  );
  const { list, listed, showAll } = useShortList(problems, FIRST_PROBLEMS, chosenIndex >= FIRST_PROBLEMS);
  if (problems.length === 0) return null;
  return (
    <section className="problems is-inset" aria-label="Problems">
      <ul ref={list}>
        {listed.map((problem, index) => (
          <ProblemItem key={index} problem={problem} isChosen={index === chosenIndex} />
        ))}
      </ul>
      {(showAll || omitted > 0) && (
        <footer className="quiet small">
          {showAll && <LinkButton onClick={showAll}>Show all {formatCount(problems.length)}</LinkButton>}
          {omitted > 0 &&
            `${plural(omitted, 'more problem is', 'more problems are')} counted but not listed.`}
        </footer>
      )}
    </section>
  );
}
