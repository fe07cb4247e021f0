import type { Privacy } from '../model/sensitive.ts';
import { mergeFields, type Shareable } from '../sharing/shareable.ts';

/** Says which private fields leave with these documents and which do not, as the Share dialog does. */
export function describePrivateFields(shareables: readonly Shareable[], includesPrivate: boolean): string[] {
  const fields = mergeFields(shareables.flatMap((shareable) => shareable.fields));
  const remark = (start: string, privacy: Privacy): string[] => {
    const labels = fields.filter((field) => field.privacy === privacy).map(({ label }) => label);
    return labels.length > 0 ? [`${start}: ${labels.join('; ')}.`] : [];
  };
  return [
    ...remark(includesPrivate ? 'Includes private fields' : 'Left out', 'private'),
    ...new Set(shareables.flatMap(({ warnings }) => warnings)),
    ...remark('Kept as written, so read them before sharing', 'verbatim'),
  ];
}
