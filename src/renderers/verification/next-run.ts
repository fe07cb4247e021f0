import { asText, type JsonObject } from '../../lib/json.ts';
import { escapeLine } from '../../lib/visible.ts';
import { plural } from '../../lib/words.ts';
import { isCompared } from '../../validators/verification/claims.ts';
import type { Section } from '../../model/section.ts';

// Builds the `model-eol verify` command that would check the claims that this run left unchecked.

const FLAG_WITH_PLACEHOLDER = /--[a-z][a-z-]*(?: [A-Z][\w.]*)?/g;
/** One of the flags in "--plan a.json and --config b.json". Words about the environment may follow its value. */
const FLAG_WITH_VALUE = /^(--[a-z][a-z-]*) (.+?)(?: (?:\(|with the )MODEL_EOL_.*)?$/s;
const OVERRIDE = / with the (MODEL_EOL_\w+) override/;

/** Quotes a document's text as one shell word, since the user pastes the command into a shell. */
export function quoteForShell(text: string): string {
  return /^[\w./:=@+-]+$/.test(text) ? text : `'${escapeLine(text).replaceAll("'", `'\\''`)}'`;
}

export function verifyCommand(receiptPath: string, flags: readonly string[] = []): string {
  const path = quoteForShell(receiptPath.startsWith('-') ? `./${receiptPath}` : receiptPath || 'RECEIPT');
  return ['model-eol verify', path, ...flags, '--json'].join(' ');
}

function givenFlags(claims: readonly JsonObject[]): Map<string, string> {
  const given = new Map<string, string>();
  for (const claim of claims) {
    if (!isCompared(claim) || claim['claim'] === 'released') continue;
    for (const part of asText(claim['input']).split(/ and (?=--)/)) {
      const [, flag, value] = FLAG_WITH_VALUE.exec(part) ?? [];
      if (flag && value) given.set(flag, `${flag} ${quoteForShell(value)}`);
    }
  }
  return given;
}

export function findFlags(input: unknown): string[] {
  return asText(input).match(FLAG_WITH_PLACEHOLDER) ?? [];
}

/** The flags that unchecked claims ask for and that this run did not have. */
export function missingFlags(claims: readonly JsonObject[]): string[] {
  const given = givenFlags(claims);
  const missing = new Map<string, string>();
  for (const { status, input } of claims) {
    if (status !== 'not-checked') continue;
    for (const whole of findFlags(input)) {
      const [flag = ''] = whole.split(' ');
      if (!given.has(flag)) missing.set(flag, whole);
    }
  }
  return [...missing.values()];
}

export function nextRunSections(receiptPath: unknown, claims: readonly JsonObject[]): Section[] {
  const missing = missingFlags(claims);
  if (missing.length === 0) return [];
  const unchecked = claims.filter(({ status }) => status === 'not-checked').length;
  const variable = claims.map(({ input }) => OVERRIDE.exec(asText(input))?.[1]).find(Boolean);
  const reminder = `This run had ${variable} set in its environment. Set it to the same value again, which the report does not record.`;
  const command = verifyCommand(asText(receiptPath), [...givenFlags(claims).values(), ...missing]);
  return [
    {
      id: 'next',
      notes: variable ? [reminder] : [],
      title: 'What to run next',
      intro: `${plural(unchecked, 'claim')} went unchecked for want of input. Put your own values in place of the capitals.`,
      snippets: [
        { label: 'Flags still needed', text: missing.join(' ') },
        { label: 'Whole command', text: command },
      ],
    },
  ];
}
