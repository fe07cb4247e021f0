import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { buildSections } from '../src/inspection/present.ts';
import { hasShared, inspect, SHARED, toInput } from './support.ts';

const read = (file) => readFileSync(`${SHARED}/corpus/${file}`);
const cases = hasShared ? JSON.parse(read('cases.json').toString()) : [];

describe.skipIf(!hasShared)('the corpus', () => {
  test.each(cases.map((label) => [`${label.file} ${label.with ?? ''}`, label]))('%s', async (_, label) => {
    const files = [label.file, label.with].filter(Boolean);
    const documents = await inspect(
      files.map((file, index) => toInput(read(file), { id: `i${index}`, path: file })),
    );
    const [document] = documents;
    const raised = (...severities) =>
      document.problems.filter(({ severity }) => severities.includes(severity)).map(({ rule }) => rule);

    expect(
      { kind: document.kind?.id ?? null, variant: document.variant, verdict: document.verdict },
      raised('error', 'warning').join(),
    ).toEqual({
      kind: label.kind,
      variant: label.variant,
      verdict: label.verdict,
    });
    expect(raised('error', 'warning')).toEqual(expect.arrayContaining(label.raises ?? []));
    expect(raised('note')).toEqual(expect.arrayContaining(label.notes ?? []));
    expect(raised('error').length).toBe(label.errors ?? raised('error').length);
    expect(documents).toHaveLength(label.documents ?? files.length);
    expect(document.checks.filter(({ status }) => status === 'crashed')).toEqual([]);
    expect(() => buildSections(document, 'page')).not.toThrow();
  });

  test('what a producer really writes leaves nothing over for the plain tables', async () => {
    const real = cases.filter(
      ({ file, verdict }) => verdict === 'consistent' && /producer|upstream\/|run\/constructed/.test(file),
    );
    for (const { file } of real) {
      const [document] = await inspect([toInput(read(file))]);

      expect(
        buildSections(document, 'page').filter(({ id }) => /^(values|list:)/.test(id)),
        file,
      ).toEqual([]);
    }
  });
});
