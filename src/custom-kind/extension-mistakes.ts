import { asList, asObject, asText, isList, member } from '../lib/json.ts';
import { childPointer, toPath } from '../lib/pointer.ts';
import { quote } from '../lib/words.ts';
import type { Finding } from '../model/rule.ts';
import { EXTENSION_KEY } from '../privacy/schema-fields.ts';
import { mistakeIn } from './expressions.ts';
import type { Extension } from './extension.ts';
import { covers } from './paths.ts';
import { EVERY_PARENT, isParentKey, stepsOfKey } from './row-keys.ts';
import { textsOf } from './written-texts.ts';

// The mistakes in an `x-tallyglass` that its own schema cannot find, or cannot word well.

function repeatedIds(schema: unknown): Finding[] {
  const invariants = asList(member(member(schema, 'x-tallyglass'), 'invariants'));
  const ids = invariants.map((invariant) => asText(member(invariant, 'id')));
  return ids.flatMap((id, index) =>
    id && ids.indexOf(id) < index
      ? {
          at: `/x-tallyglass/invariants/${index}/id`,
          message: `An earlier invariant has the id ${quote(id)} too. Rename one.`,
        }
      : [],
  );
}

/** Reports near misses of `x-tallyglass`, which would otherwise be ignored silently. */
function misspeltExtension(schema: unknown): Finding[] {
  return Object.keys(asObject(schema))
    .filter((key) => key !== 'x-tallyglass' && EXTENSION_KEY.test(key))
    .map((key) => ({
      at: childPointer('', key),
      message: `${quote(key)} is not read. Rename it to x-tallyglass.`,
    }));
}

function mistakesInTexts(schema: unknown): Finding[] {
  return textsOf(schema).flatMap(({ sort, at, text }) => {
    if (sort === 'key' && text.startsWith(EVERY_PARENT) && !at.includes('/name/'))
      return {
        at,
        message: 'Only a name can take a key of every enclosing object. For the nearest, write “../”.',
      };
    const mistake = sort === 'expression' && mistakeIn(text);
    return mistake ? { at, message: `This is no expression that can be used. ${mistake}` } : [];
  });
}

/** One way to judge a row would win in silence over the other. */
function twoJudges(schema: unknown): Finding[] {
  const subjects = member(member(schema, 'x-tallyglass'), 'subjects');
  return [subjects].flat().flatMap((entry, index) =>
    member(entry, 'fails') !== undefined && member(entry, 'status') !== undefined
      ? {
          at: `/x-tallyglass/subjects${isList(subjects) ? `/${index}` : ''}/fails`,
          message: '“fails” takes the place of “status”. Keep one of the two.',
        }
      : [],
  );
}

export const mistakesInExtension = (schema: unknown): Finding[] => [
  ...mistakesInTexts(schema),
  ...twoJudges(schema),
  ...repeatedIds(schema),
  ...misspeltExtension(schema),
];

export function hiddenOutcome({ subjects }: Extension, privatePaths: readonly string[]): Finding[] {
  const statuses = subjects.flatMap(({ at, status }) =>
    status === undefined || isParentKey(status) ? [] : [[...toPath(at), ...stepsOfKey(status)]],
  );
  // A star may stand for the very key that `**` looks for, but that is no reason to refuse the path.
  const hiding = privatePaths.find((path) =>
    statuses.some((status) =>
      covers(toPath(path), path.includes('/**') ? status.map((step) => (step === '*' ? '0' : step)) : status),
    ),
  );
  const message = `The private path ${quote(hiding ?? '')} holds the subjects’ status, which every outcome shows. Name only the keys that are secret.`;
  return hiding ? [{ at: '/x-tallyglass/private', message }] : [];
}
