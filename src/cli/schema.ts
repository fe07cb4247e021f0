import { KINDS } from '../kinds.ts';
import { listInWords } from '../lib/words.ts';
import { draftFor } from '../views/draft.ts';
import type { SchemaCommand } from './arguments.ts';
import { inspectPaths } from './inspect.ts';
import { escapeForTerminal, warn } from './terminal.ts';

export async function schema(command: SchemaCommand): Promise<number> {
  const { documents, isComplete } = await inspectPaths(command);
  const unreadable = documents.filter(({ content }) => !content);
  for (const { path, ordinal, problems } of unreadable)
    warn(`${path}${ordinal} is unreadable. ${problems[0]?.message}`);
  if (!isComplete || unreadable.length > 0) return 2;

  // A folder of reports may hold their schema too.
  const reports = documents.filter(({ defines }) => !defines);
  if (reports.length === 0)
    throw new Error('These are schemas already. Give the reports that one should describe.');
  const known = reports.filter(({ basis }) => basis === 'tag' || basis === 'shape');
  if (known.length > 0)
    warn(
      `${listInWords(known.map(({ path, ordinal }) => path + ordinal))}: a built-in kind reads this, and wins over --schema.`,
    );
  process.stdout.write(escapeForTerminal((await draftFor(reports, KINDS)).text));
  return 0;
}
