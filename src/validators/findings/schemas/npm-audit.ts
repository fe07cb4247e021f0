import Type, { type Static } from 'typebox';
import { anything, byKey, maybe, someList, someObject, someText } from '../../lenient-parts.ts';

const severity = Type.Unsafe<string>({ enum: ['info', 'low', 'moderate', 'high', 'critical'] });

/** An advisory, or the name of another vulnerable package. */
const cause = Type.Unsafe<string | { severity?: string }>({
  type: ['string', 'object'],
  properties: { title: someText, url: someText, severity },
});

const vulnerability = Type.Object({
  name: someText,
  severity,
  via: Type.Array(cause),
  effects: someList(Type.String()),
  range: someText,
  fixAvailable: anything(),
});

const npmAudit = Type.Object({
  vulnerabilities: byKey(vulnerability),
  metadata: someObject({ vulnerabilities: maybe(byKey(Type.Number())) }),
});

export default npmAudit;
export type NpmAuditReport = Static<typeof npmAudit>;
