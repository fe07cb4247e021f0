import { type FoundField, mergeFields, type Shareable } from '../sharing/shareable.ts';

/** Says which private fields leave with these documents and which do not, as the Share dialog does. */
export function describePrivateFields(shareables: readonly Shareable[], includesPrivate: boolean): string[] {
  const fields = mergeFields(shareables.flatMap((shareable) => shareable.fields));
  const remark = (start: string, isMeant: (field: FoundField) => boolean): string[] => {
    const labels = fields.filter(isMeant).map(({ label }) => label);
    return labels.length > 0 ? [`${start}: ${labels.join('; ')}.`] : [];
  };
  return [
    ...(includesPrivate
      ? remark('Includes private fields', ({ privacy }) => privacy === 'private')
      : [
          ...remark('Left out', ({ privacy, isMasked }) => privacy === 'private' && !isMasked),
          ...remark('Masked', ({ isMasked }) => isMasked),
        ]),
    ...new Set(shareables.flatMap(({ warnings }) => warnings)),
    ...remark('Kept as written, so read them before sharing', ({ privacy }) => privacy === 'verbatim'),
  ];
}
