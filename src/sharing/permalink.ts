import { decodeView, encodeView } from './view-parameter.ts';
import type { Bundle, BundledDocument } from '../model/bundle.ts';
import { fromBundleParameters, toBundleParameters } from '../model/route.ts';
import { gunzip } from '../intake/gunzip.ts';
import { limitError, InputError } from '../intake/input-error.ts';
import { parseWhole } from '../intake/split.ts';
import { fromBase64url, toBase64url } from '../lib/base64url.ts';
import { readStreamUpTo, type Bytes } from '../lib/bytes.ts';
import { LIMITS } from '../lib/limits.ts';
import type { Answers } from '../model/input.ts';
import { parseLevel } from '../model/level.ts';
import { parseAliases, parsePlacement, parseLayout } from '../model/placement.ts';
import { parseTitle } from '../model/view.ts';

const VERSION = 1;

const CUT_SHORT = 'This link was cut short: it should end in “&v=1”. Ask for it again, or for the file.';
const DAMAGED = 'This link is damaged: its data does not unpack. Ask for it again, or for the file.';

/** The first document's parameters have no number, and the others count from 2. */
const getSuffix = (index: number): string => (index === 0 ? '' : String(index + 1));

const RESERVED_PARAMETERS = [
  'doc',
  'name',
  'removed',
  'repaired',
  'edited',
  'as',
  'with',
  'reversed',
  'unreadable',
  'compare',
  'page',
  'series',
  'job',
  'runs',
  'level',
  'title',
  'place',
  'aliases',
  'view',
  'v',
];

/** Groups the form answers by their document's suffix. Every parameter that is not reserved is an answer. */
function groupAnswersBySuffix(parameters: Iterable<[string, string]>): Map<string, Answers> {
  const answers = new Map<string, Answers>();
  for (const [key, value] of parameters) {
    const [, name, suffix = ''] = /^(\D+)(\d*)$/.exec(key) ?? [];
    if (name && !RESERVED_PARAMETERS.includes(name))
      answers.set(suffix, { ...answers.get(suffix), [name]: value });
  }
  return answers;
}

/** Builds a permalink. Returns undefined if it would be longer than `LIMITS.linkLength`. */
export async function buildPermalink(
  base: string,
  { documents, route, layout, level, title, view }: Bundle,
): Promise<string | undefined> {
  const parameters = new URLSearchParams();
  const append = (values: Record<string, string | boolean | undefined>, suffix = ''): void => {
    for (const [key, value] of Object.entries(values))
      if (value) parameters.append(key + suffix, value === true ? '1' : value);
  };
  let room = LIMITS.linkLength;
  for (const [index, document] of documents.entries()) {
    const { bytes, name, provenance, kind, answers, companions, placement, aliases, isUnreadable } = document;
    const stream = new Blob([bytes]).stream().pipeThrough(new CompressionStream('gzip'));
    const packed = await readStreamUpTo(stream, room);
    if (!packed) return undefined;
    room -= packed.length;
    append(
      {
        doc: toBase64url(packed),
        name,
        removed: provenance?.removed?.join('.'),
        repaired: provenance?.isRepaired,
        edited: provenance?.isEdited,
        as: kind,
        place: placement && JSON.stringify(placement),
        aliases: aliases?.join('.'),
        unreadable: isUnreadable,
        with: companions?.map((other) => other + 1).join('.'),
        ...answers,
      },
      getSuffix(index),
    );
  }
  append({
    ...toBundleParameters(route),
    runs: layout,
    level,
    title,
    view: encodeView(view),
    v: String(VERSION),
  });
  // Chat apps read an asterisk as emphasis.
  const link = `${base.replace(/#.*/s, '')}#${parameters.toString().replaceAll('*', '%2A')}`;
  return link.length > LIMITS.linkLength ? undefined : link;
}

async function unpackData(data: string): Promise<Bytes> {
  try {
    return await gunzip(fromBase64url(data));
  } catch (error) {
    throw new Error(error instanceof InputError && error.rule === 'json/limit' ? error.message : DAMAGED);
  }
}

/** Reads a permalink. `fragment` is the text after the `#`. */
export async function parsePermalink(fragment: string): Promise<Bundle> {
  // A set has thousands of parameters, and a Map finds them faster than URLSearchParams. Of a repeated name, the
  // first wins.
  const parameters = new Map([...new URLSearchParams(fragment.replaceAll('&amp;', '&'))].toReversed());
  // A sentence's full stop or bracket may have come along with the link.
  const version = parseInt(parameters.get('v') ?? '', 10);
  if (!parameters.get('v')) throw new Error(CUT_SHORT);
  if (version > VERSION) {
    throw new Error(
      `This link was made by a newer version of Tallyglass (link format ${version}). Reload or update the app to open it.`,
    );
  }
  if (version !== VERSION || !parameters.get('doc')) throw new Error(DAMAGED);

  const documents: BundledDocument[] = [];
  const answers = groupAnswersBySuffix(parameters);
  let size = 0;
  while (parameters.has(`doc${getSuffix(documents.length)}`)) {
    const suffix = getSuffix(documents.length);
    const parameter = (key: string): string | undefined => parameters.get(key + suffix);
    const bytes = await unpackData(parameter('doc') ?? '');
    if ((size += bytes.length) > LIMITS.bytes) throw new Error(limitError('bytes').message);
    const removed = parameter('removed')?.split('.');
    const isRepaired = parameter('repaired') === '1' || undefined;
    const isEdited = parameter('edited') === '1' || undefined;
    documents.push({
      bytes,
      name: parameter('name'),
      provenance: removed || isRepaired || isEdited ? { removed, isRepaired, isEdited } : undefined,
      kind: parameter('as'),
      isReversed: parameter('reversed') === '1' || undefined,
      isUnreadable: parameter('unreadable') === '1' || undefined,
      placement: parsePlacement(parseWhole(parameter('place') ?? '')?.value),
      aliases: parseAliases(parameter('aliases')?.split('.').map(Number)),
      answers: answers.get(suffix),
      companions: parameter('with')
        ?.split('.')
        .map((number) => Number(number) - 1),
    });
  }
  return {
    documents,
    route: fromBundleParameters({
      compare: parameters.get('compare') === '1' && documents.length > 1,
      page: parameters.get('page'),
      series: parameters.get('series'),
      job: parameters.get('job'),
    }),
    layout: parseLayout(parameters.get('runs')),
    level: parseLevel(parameters.get('level')),
    title: parseTitle(parameters.get('title')),
    view: decodeView(parameters.get('view')),
  };
}
