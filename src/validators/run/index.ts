import { isObject, presentKeys } from '../../lib/json.ts';
import type { Audit, Validated } from '../audit.ts';
import { isOneOf } from '../../lib/lists.ts';
import type { Validator } from '../../model/kind.ts';
import { checkPayload } from './check/rules.ts';
import { comparePayload } from './compare/index.ts';
import { manifestPayload } from './manifest/rules.ts';
import type { PayloadValidator } from './payload.ts';
import type { Progress } from './progress-schema.ts';
import validateProgress from './progress-schema.ts?ajv';
import { envelopeRules } from './rules.ts';
import type { Envelope } from './schema.ts';
import validateEnvelope from './schema.ts?ajv';
import { isBareExport, shapeOf, variantOf, VARIANTS, type RunShape, type Variant } from './shape.ts';
import { snapshotPayload } from './snapshot/rules.ts';
import { validatePayload } from './validate/rules.ts';

const PAYLOADS: Record<Variant, PayloadValidator<unknown>> = {
  'autoupdate.check': checkPayload,
  'overlay.compare': comparePayload,
  'overlay.manifest': manifestPayload,
  'snapshot.run': snapshotPayload,
  'overlay.validate': validatePayload,
};

/** A bare validate export says nothing of how far it got. */
const FINISHED: Progress = { complete: true, not_evaluated: 0 };

function validateBareProgress({ envelope, shaped }: RunShape, audit: Audit): Validated<Progress> {
  return audit.schema(
    validateProgress,
    shaped === 'overlay.validate' ? { ...FINISHED, ...envelope } : envelope,
  );
}

function validateKnownPayload(
  shape: RunShape,
  known: PayloadValidator<unknown>,
  audit: Audit,
  unknownKeys: string[],
): Validated<unknown> {
  const { named, shaped, payload, at } = shape;
  if (named && shaped && named !== shaped) {
    return audit.reject({
      at: '/kind',
      message: `The kind is ${named}, but the payload is that of ${shaped}.`,
    });
  }
  return audit.schema(known.schema, payload, { at, unknownKeys });
}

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
  variant: variantOf,
  rules: [...envelopeRules, ...Object.values(PAYLOADS).flatMap(({ rules }) => rules)],
  validate(value, audit) {
    const shape = shapeOf(value);
    const unknownKeys: string[] = [];
    const envelope = shape.isBare
      ? undefined
      : audit.schema<Envelope>(validateEnvelope, value, { unknownKeys });
    const run = envelope ?? validateBareProgress(shape, audit);

    // A payload that is no object has had its one error from the envelope's schema.
    const variant =
      shape.isBare || isObject(shape.envelope['payload']) ? (shape.named ?? shape.shaped) : undefined;
    const known = variant && PAYLOADS[variant];
    const payload = known && validateKnownPayload(shape, known, audit, unknownKeys);

    const words = known?.words ?? {};
    audit.rules(envelopeRules, () => ({
      shape,
      envelope: envelope?.value,
      run: run.value,
      unknownKeys,
      words,
    }));
    if (payload) audit.rules(known.rules, () => ({ payload: payload.value, run: run.value }), shape.at);
  },
};
