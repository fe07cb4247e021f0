import { credentialsFromHeaders } from '../../validators/review/credentials.ts';
import type { Route } from '../../views/page.ts';
import { findLinkFragment } from '../../sharing/find-link.ts';
import type { View } from '../../model/view.ts';
import { quote } from '../../lib/words.ts';
import type { Listing } from '../../worker/open-documents.ts';
import { choose } from './editing.ts';
import { currentEntry, hasStaleEntry, show } from './navigation.ts';
import { getState, routeKey, setState, worker, type PageInput, type State } from './store.ts';
import { enqueue, inspectInputs } from './tasks.ts';

type NewInput = Omit<PageInput, 'id' | 'revision'>;

interface Arrival {
  history?: 'push' | 'replace';
  /** A link says what to show of its documents. */
  link?: { isComparison?: boolean; view?: View };
}

let lastId = 0;

function routeToNew(added: Listing['inputs'][string][], link: Arrival['link']): Route[] {
  const [first, second] = added;
  if (!first) return [];
  const showFirst: Route = { page: 'document', id: first.firstId };
  if (link?.isComparison && second)
    return [{ page: 'comparison', before: first.firstId, after: second.firstId }, showFirst];
  if (link) return [showFirst];
  // A receipt is evidence: what it changes is on its report's page.
  const targets = new Set(added.map(({ firstId, reportId }) => reportId ?? firstId));
  const [id] = targets;
  return id && targets.size === 1 && added.every(({ count }) => count === 1)
    ? [{ page: 'document', id }]
    : [{ page: 'overview' }];
}

/** Only for tasks in the queue. Gives whether the inputs were taken. */
async function add(
  newInputs: readonly NewInput[],
  { history = 'push', link }: Arrival = {},
): Promise<boolean> {
  const before = getState().inputs;
  const added = newInputs.map((input): PageInput => ({ ...input, id: String(++lastId), revision: 0 }));
  const [first] = added;
  if (!first) return false;
  setState({
    alert: undefined,
    wasReloaded: false,
    progress: { stage: 'reading', name: first.name, fraction: 0 },
  });
  const inputs = [...before, ...added];
  const listing = await inspectInputs(inputs);

  const refusal = added.length === 1 && before.length > 0 ? listing.inputs[first.id]?.refusal : undefined;
  if (refusal) {
    await inspectInputs(before);
    throw new Error(`${quote(first.name)} was not opened. ${refusal}`);
  }
  const routes = routeToNew(
    added.flatMap(({ id }) => listing.inputs[id] ?? []),
    link,
  );
  const changes: Partial<State> = { inputs, listing };
  if (link?.view) {
    changes.views = { ...getState().views, [routeKey(routes[0])]: link.view };
    changes.scrollRequest = { target: link.view.problem && !link.view.row ? 'problem' : 'section' };
  }
  await show({ routes, history, changes, linkedInput: first.fragment && first.id });
  return true;
}

export function openFiles(files: readonly File[]): void {
  void enqueue(() => add(files.map((file) => ({ name: file.name, content: file }))));
}

/** @param history `replace` for the address that the page is at, which then keeps the link */
function openLink(fragment: string, history: 'push' | 'replace'): Promise<boolean | undefined> {
  return enqueue(async () => {
    setState({ progress: { stage: 'reading', name: 'the link', fraction: 0 } });
    const { documents, ...link } = await worker.ask((workspace) => workspace.readLink(fragment));
    const inputs = documents.map(
      ({ name = 'shared.json', content, removed, repaired, kind, signature }): NewInput => ({
        name,
        content,
        removed,
        repaired,
        choices: { 0: { kind, signature } },
        fragment: history === 'replace' ? fragment : undefined,
      }),
    );
    return add(inputs, { history, link });
  });
}

function pastedName(): string {
  const taken = new Set(getState().inputs.map(({ name }) => name));
  let name = 'pasted.json';
  for (let number = 2; taken.has(name); number++) name = `pasted-${number}.json`;
  return name;
}

/** Pasted or typed text: a permalink, the signature headers of the review that is showing, or a document. */
export function openText(text: string, { isTyped = false } = {}): Promise<boolean | undefined> {
  const fragment = findLinkFragment(text);
  if (fragment) return openLink(fragment, 'push');

  const { report } = getState();
  const wantsSignature = report?.sections.some(({ asks }) => asks === 'signature') && !text.includes('{');
  const { key, signature } = wantsSignature ? credentialsFromHeaders(text) : {};
  if (report?.document && key && signature)
    return choose(report.document.id, { signature: { key, signature } });
  return enqueue(() => add([{ name: pastedName(), content: new Blob([text]), isUnsaved: isTyped }]));
}

async function download(path: string): Promise<Response> {
  const response = await fetch(path).catch(() => undefined);
  if (response?.ok) return response;
  throw new Error(
    'The file could not be loaded. If the tallyglass command served it, run the command again.',
  );
}

export function openExample(name: string): void {
  void enqueue(async () => add([{ name, content: await (await download(`examples/${name}`)).blob() }]));
}

/** The files that the `tallyglass` command was given, which it serves under a secret path. */
function openServedFiles(secret: string): void {
  void enqueue(async () => {
    const folder = `files/${encodeURIComponent(secret)}/`;
    const names = (await (await download(folder)).json()) as string[];
    const inputs: NewInput[] = [];
    for (const [index, name] of names.entries()) {
      setState({ progress: { stage: 'reading', name, fraction: 0 } });
      inputs.push({ name, content: await (await download(folder + index)).blob() });
    }
    return add(inputs, { history: 'replace' });
  });
}

/** Shows what the address asks for, at the start and after Back, Forward or a new fragment. */
export function followAddress(): void {
  const entry = currentEntry();
  const fragment = location.hash.slice(1);
  const parameters = new URLSearchParams(fragment);
  const secret = parameters.get('open');
  if (!entry && fragment === '' && hasStaleEntry()) setState({ wasReloaded: true });
  if (!entry && parameters.has('doc')) void openLink(fragment, 'replace');
  else if (!entry && secret) openServedFiles(secret);
  else
    void enqueue(() =>
      show({
        routes: entry?.route ? [entry.route] : [],
        history: 'replace',
        linkedInput: entry?.linkedInput,
      }),
    );
}
