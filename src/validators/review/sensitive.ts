import type { MemberInContext, SensitiveField } from '../../model/sensitive.ts';

/** Anchor Terminal publishes a review's evidence, whose records may well have a `proof` of their own. */
function isOutsideEvidence(member: MemberInContext): boolean {
  return !member.isDirectlyUnder('evidence') || member.siblings('tool', 'rating').length > 1;
}

const field = (id: string, label: string, key: string): SensitiveField => ({
  id,
  label,
  privacy: 'private',
  path: `/${key}`,
  key,
  applies: isOutsideEvidence,
});

export const reviewFields: SensitiveField[] = [
  field('account', 'the account', 'account'),
  field('proof', 'the proof of use', 'proof'),
  field('signed-responses', 'signed responses', 'signedResponses'),
];
