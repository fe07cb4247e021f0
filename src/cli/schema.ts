import { KINDS } from '../kinds.ts';
import { formatList } from '../lib/words.ts';
import { ManyErrors } from '../library/errors.ts';
import { inspectPaths, describeUnreadable } from '../library/inspect.ts';
import type { Call } from '../library/options.ts';
import { draftSchemaFile } from '../views/draft.ts';
import { escapeForTerminal, warn } from './terminal.ts';

export async function schema(call: Call): Promise<number> {
  const { documents, pages, errors } = await inspectPaths(call);
  const obstacles = [...errors, ...describeUnreadable(pages)];
  if (obstacles.length > 0) throw new ManyErrors(obstacles);

  // A folder of reports may hold their schema too.
  const reports = documents.filter(({ defines }) => !defines);
  if (reports.length === 0)
    throw new Error('These are schemas already. Give the reports that one should describe.');
  const known = reports.filter(({ basis }) => basis === 'tag' || basis === 'shape');
  if (known.length > 0)
    warn(
      `${formatList(known.map(({ path, ordinal }) => path + ordinal))}: a built-in kind reads this, and wins over --schema.`,
    );
  process.stdout.write(escapeForTerminal((await draftSchemaFile(reports, KINDS)).text));
  return 0;
}
