import { asNumber, getMember, toPlainText } from '../../lib/json.ts';
import { plural } from '../../lib/words.ts';
import type { Renderer } from '../../model/kind.ts';
import type { Reader } from '../../model/report.ts';
import { readRunShape, type Variant } from '../../validators/run/shape.ts';
import { createFieldBuilder } from '../build.ts';
import { checkRenderer } from './check.ts';
import { compareRenderer } from './compare.ts';
import { manifestRenderer } from './manifest.ts';
import type { PayloadRenderer, RunFacts } from './payload.ts';
import { snapshotRenderer } from './snapshot.ts';
import { validateRenderer } from './validate.ts';

const PAYLOADS: Record<Variant, PayloadRenderer<object>> = {
  'autoupdate.check': checkRenderer,
  'overlay.compare': compareRenderer,
  'overlay.manifest': manifestRenderer,
  'snapshot.run': snapshotRenderer,
  'overlay.validate': validateRenderer,
};

const UNKNOWN_PAYLOAD: PayloadRenderer<object> = {
  title: 'Run',
  unit: 'unit',
  headline: () => ({ summary: 'A run whose payload Tallyglass does not know' }),
  subjects: () => [],
  outcome: (_, run) => (run.isComplete ? 'information' : 'incomplete'),
  sections: () => [],
};

function unwrapEnvelope(value: unknown) {
  const { envelope, payload, at, statedVariant, payloadVariant } = readRunShape(value);
  // If the stated kind and the payload's shape disagree, only the shape's renderer can draw the payload.
  const variant = payloadVariant ?? statedVariant;
  const run: RunFacts = {
    at,
    isComplete: envelope['complete'] !== false,
    isInterrupted: envelope['interrupted'] === true,
    notEvaluated: asNumber(envelope['not_evaluated']) ?? 0,
  };
  return { envelope, payload, run, renderer: variant ? PAYLOADS[variant] : UNKNOWN_PAYLOAD };
}

export const runReader: Reader = {
  formsSeries: true,
  read(value) {
    const { payload, run, renderer } = unwrapEnvelope(value);
    return {
      tools: ['bentoo'],
      subjects: [...renderer.subjects(payload, run)],
      outcomeWithoutFailures: renderer.outcome(payload, run),
      target: toPlainText(getMember(payload, 'overlay') ?? getMember(payload, 'repository')) || undefined,
      isUnfinished: !run.isComplete && run.isInterrupted,
    };
  },
};

export const runRenderer: Renderer = {
  headline(value) {
    const { envelope, payload, run, renderer } = unwrapEnvelope(value);
    const headline = {
      title: toPlainText(envelope['title']) || renderer.title,
      ...renderer.headline(payload, run),
    };
    if (run.isComplete) return headline;
    const state = run.isInterrupted ? 'Interrupted' : 'Incomplete';
    const gap =
      run.notEvaluated > 0
        ? `${plural(run.notEvaluated, renderer.unit)} not evaluated`
        : 'the run counts nothing as unevaluated';
    return { ...headline, caveats: [`${state}: ${gap}.`, ...(headline.caveats ?? [])] };
  },

  sections(value) {
    const { envelope, payload, run, renderer } = unwrapEnvelope(value);
    const field = createFieldBuilder(envelope, '');
    const fields = [
      field('kind', 'Kind', 'code'),
      field('title', 'Title'),
      field('complete', 'Complete', 'code'),
      field('not_evaluated', 'Not evaluated', 'number'),
      field('interrupted', 'Interrupted', 'code'),
      field('schema', 'Envelope version', 'number'),
    ];
    const intro = run.at === '' ? 'An export from before bentoo had the Run envelope.' : undefined;
    return [...renderer.sections(payload, run), { id: 'run', title: 'Run', intro, fields }];
  },
};
