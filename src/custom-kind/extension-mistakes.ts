import { asObject, getMember } from '../lib/json.ts';
import { childPointer, toPath } from '../lib/pointer.ts';
import { quote } from '../lib/words.ts';
import type { Violation } from '../model/rule.ts';
import { EXTENSION_KEY } from '../privacy/schema-fields.ts';
import { findExpressionMistake } from './expressions.ts';
import type { Extension } from './extension.ts';
import { covers } from './paths.ts';
import { EVERY_PARENT, listKeyPaths } from './row-keys.ts';
import { listExtensionTexts } from './extension-texts.ts';

/** Finds the mistakes in `x-tallyglass` that extension.schema.json cannot find, or cannot word well. */
export function findExtensionMistakes(schema: unknown): Violation[] {
  const mistakes: Violation[] = [];
  const ids = new Set<string>();
  for (const { type, at, text, owner } of listExtensionTexts(schema)) {
    const report = (message: string): number => mistakes.push({ at, message });
    if (type === 'key' && text.startsWith(EVERY_PARENT) && !at.includes('/name/'))
      report('Only a name can take a key of every enclosing object. For the nearest, write “../”.');
    const mistake = type === 'expression' && findExpressionMistake(text);
    if (mistake) report(`This expression cannot be used. ${mistake}`);
    if (at.endsWith('/fails') && getMember(owner, 'status') !== undefined)
      report('“fails” takes the place of “status”. Keep one of the two.');
    if (type === 'id' && text && ids.has(text))
      report(`An earlier invariant has the id ${quote(text)} too. Rename one.`);
    if (type === 'id') ids.add(text);
  }
  for (const key of Object.keys(asObject(schema)))
    if (key !== 'x-tallyglass' && EXTENSION_KEY.test(key))
      mistakes.push({
        at: childPointer('', key),
        message: `${quote(key)} is not read. Rename it to x-tallyglass.`,
      });
  return mistakes;
}

/** A private path must not cover the subjects' status, since the outcome would give the status away. */
export function checkStatusIsPublic({ subjects }: Extension, privatePaths: readonly string[]): Violation[] {
  const statuses = subjects.flatMap(({ at, status }) => listKeyPaths(at, [status])).map(toPath);
  // `/**/token` could match any `*` in the status's path. That is too unlikely to refuse, so `*` is read as an
  // index.
  const hiding = privatePaths.find((path) =>
    statuses.some((status) =>
      covers(toPath(path), path.includes('/**') ? status.map((step) => (step === '*' ? '0' : step)) : status),
    ),
  );
  const message = `The private path ${quote(hiding ?? '')} holds the subjects’ status, which every outcome shows. Name only the keys that are secret.`;
  return hiding ? [{ at: '/x-tallyglass/private', message }] : [];
}
