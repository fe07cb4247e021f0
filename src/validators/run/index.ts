import { asObject, isList, isObject, presentKeys } from '../../lib/json.ts';
import { isOneOf } from '../../lib/lists.ts';
import type { Validator } from '../../model/kind.ts';
import { checkPayload } from './check/rules.ts';
import { comparePayload } from './compare/index.ts';
import { manifestPayload } from './manifest/rules.ts';
import type { PayloadValidator } from './payload.ts';
import { envelopeRules } from './rules.ts';
import type { Envelope, Progress } from './schema.ts';
import { runFields } from './sensitive.ts';
import { isBareExport, readRunShape, findVariant, VARIANTS, type Variant } from './shape.ts';
import { snapshotPayload } from './snapshot/rules.ts';
import { validatePayload } from './validate/rules.ts';
import validateEnvelope from './schema.ts?ajv';
import validateProgress from './schema.ts?ajv=progress';

const PAYLOADS: Record<Variant, PayloadValidator<unknown>> = {
  'autoupdate.check': checkPayload,
  'overlay.compare': comparePayload,
  'overlay.manifest': manifestPayload,
  'snapshot.run': snapshotPayload,
  'overlay.validate': validatePayload,
};

/** A validate export without an envelope does not say how far it got, so it counts as finished. */
const FINISHED: Progress = { complete: true, not_evaluated: 0 };

export const runValidator: Validator = {
  detect(value) {
    if (
      'payload' in value &&
      presentKeys(value, ['schema', 'kind', 'complete', 'not_evaluated']).length >= 2
    ) {
      return isOneOf(VARIANTS, value['kind']) ? 'tag' : 'shape';
    }
    return isBareExport(value) ? 'shape' : undefined;
  },
  typicalKeys: ['schema', 'kind', 'complete', 'not_evaluated', 'payload'],
  describeOtherDocument: ({ stages }) =>
    isList(stages) &&
    stages.some((stage) => presentKeys(asObject(stage), ['subvolume', 'stage']).length === 2)
      ? 'This is bentoo’s last-run.json, and not an export. To write one, run: bentoo snapshot run --export=run.json'
      : undefined,
  plainTextHint: (text) =>
    /bentoo|\b(overlay|ebuilds?|autoupdate|subvolumes?|manifests?)\b|\b(app|dev|gui|media|net|sys|www|x11)-[a-z]+\/\w/i.test(
      text,
    )
      ? 'If this is what bentoo prints, as from “> run.json”, run it again with --export=run.json (--json for overlay validate).'
      : undefined,
  sensitiveFields: runFields,
  variant: findVariant,
  rules: [...envelopeRules, ...Object.values(PAYLOADS).flatMap(({ rules }) => rules)],
  validate(value, checker) {
    const shape = readRunShape(value);
    const { isBare, statedVariant, payloadVariant, at } = shape;
    const unknownKeys: string[] = [];
    const envelope = isBare ? undefined : checker.schema<Envelope>(validateEnvelope, value, { unknownKeys });
    const progress =
      payloadVariant === 'overlay.validate' ? { ...FINISHED, ...shape.envelope } : shape.envelope;
    const run = envelope ?? checker.schema<Progress>(validateProgress, progress);

    // A payload that is not an object has been reported by the envelope's schema already.
    const variant =
      isBare || isObject(shape.envelope['payload']) ? (statedVariant ?? payloadVariant) : undefined;
    const known = variant && PAYLOADS[variant];
    const payload =
      known && payloadVariant && payloadVariant !== variant
        ? checker.reject({
            at: '/kind',
            message: `The kind is ${statedVariant}, but the payload is that of ${payloadVariant}.`,
          })
        : known && checker.schema(known.schema, shape.payload, { at, unknownKeys });

    const words = known?.words ?? {};
    checker.rules(envelopeRules, () => ({
      shape,
      envelope: envelope?.value,
      run: run.value,
      unknownKeys,
      words,
    }));
    if (known && payload) checker.rules(known.rules, () => ({ payload: payload.value, run: run.value }), at);
  },
};
