import { fromBase64url } from '../lib/base64url.ts';
import type { Bytes } from '../lib/bytes.ts';
import { asList, asNumber, asObject, asObjects, asText } from '../lib/json.ts';
import { LIMITS } from '../lib/limits.ts';
import type { Bundle, BundledDocument } from '../model/bundle.ts';
import { parseLevel } from '../model/level.ts';
import { parseAliases, parsePlacement, parseLayout } from '../model/placement.ts';
import { fromBundleParameters } from '../model/route.ts';
import { parseTitle, parseView } from '../model/view.ts';
import type { Quota } from './quota.ts';
import { readBytes } from './bytes.ts';
import { gunzip } from './gunzip.ts';
import { limitError, InputError } from './input-error.ts';
import { toSource } from './source.ts';
import { parseWhole } from './split.ts';

// Reads the documents of an HTML file that Tallyglass wrote. The file is only searched as text, so nothing in it runs.

export const HTML_FORMAT = 1;
export const DATA_ID = 'tallyglass-documents';
export const ATTACHMENT_CLASS = 'tallyglass-attachment';

const FORMAT_TAG = /^[^{]*<meta name="tallyglass-format" content="(\d+)"/;
const DATA = new RegExp(`<script id="${DATA_ID}"[^>]*>([^<]*)</script>`);
const ATTACHMENT = new RegExp(`(<script class="${ATTACHMENT_CLASS}"[^>]*>)([^<]*)</script>`, 'g');
const HEAD_LENGTH = 2048;
const DAMAGED = 'This HTML report is damaged or cut short. Download or copy it again.';

const readText = async (content: Blob): Promise<string> => toSource(await readBytes(content)).text;

/** True for an HTML file that Tallyglass wrote. */
export async function isHtmlFile(content: Blob): Promise<boolean> {
  return FORMAT_TAG.test(await readText(content.slice(0, HEAD_LENGTH)).catch(() => ''));
}

/** The file is untrusted, so only what is well-formed is kept. */
function toDocument(entry: Record<string, unknown>, bytes: Bytes): BundledDocument {
  const answers = Object.entries(asObject(entry['answers'])).map(([name, text]) => [name, asText(text)]);
  const attachments = Object.entries(asObject(entry['attachments'])).map(([key, number]) => [
    key,
    asNumber(number) ?? -1,
  ]);
  return {
    bytes,
    name: asText(entry['name']) || undefined,
    provenance: {
      removed: asList(entry['removed']).map(asText),
      isRepaired: entry['repaired'] === true,
      isEdited: entry['edited'] === true,
    },
    kind: asText(entry['as']) || undefined,
    answers: answers.length > 0 ? Object.fromEntries(answers) : undefined,
    companions: 'with' in entry ? asList(entry['with']).flatMap((index) => asNumber(index) ?? []) : undefined,
    isUnreadable: entry['unreadable'] === true || undefined,
    isReversed: entry['reversed'] === true || undefined,
    placement: parsePlacement(entry['place']),
    aliases: parseAliases(entry['aliases']),
    attachments: Object.fromEntries(attachments),
  };
}

/** @param data gzip in base64url. It holds a line of JSON that lists the documents, followed by their bytes. */
export async function unpackDocuments(data: string, quota?: Quota): Promise<Bundle> {
  try {
    const bytes = await gunzip(fromBase64url(data), quota);
    let end = bytes.indexOf(0x0a) + 1;
    const list = asObject(parseWhole(new TextDecoder().decode(bytes.subarray(0, end)))?.value);
    if (asList(list['documents']).length > LIMITS.documents) throw limitError('documents', 'The HTML file');
    const documents = asObjects(list['documents']).map((entry) =>
      toDocument(entry, bytes.subarray(end, (end += Math.abs(asNumber(entry['size']) ?? NaN)))),
    );
    if (end !== bytes.length || documents.length === 0) throw new Error('The sizes do not add up.');
    return {
      documents,
      route: fromBundleParameters({
        compare: list['compare'] === true && documents.length > 1,
        page: asText(list['page']) || undefined,
        series: asText(list['series']),
        job: asText(list['job']),
      }),
      layout: parseLayout(list['runs']),
      level: parseLevel(list['level']),
      title: parseTitle(list['title']),
      view: parseView(list['view']),
    };
  } catch (error) {
    throw error instanceof InputError && error.rule === 'json/limit'
      ? error
      : new InputError('json/syntax', DAMAGED);
  }
}

/** The data of each attachment, as a slice of the file, which takes no memory until it is read. */
function sliceAttachments(content: Blob, bytes: Bytes): Blob[] {
  // In this encoding each byte is one character, so an offset in the text is an offset in the file.
  const matches = [...new TextDecoder('latin1').decode(bytes).matchAll(ATTACHMENT)];
  if (matches.length > LIMITS.files) throw limitError('files', 'The HTML file');
  return matches.map(({ index, 1: tag = '', 2: data = '' }) =>
    content.slice(index + tag.length, index + tag.length + data.length),
  );
}

export async function readHtmlFile(
  content: Blob,
  quota: Quota,
): Promise<Bundle & { encodedAttachments: Blob[] }> {
  const bytes = await readBytes(content);
  const { text } = toSource(bytes);
  const format = Number(FORMAT_TAG.exec(text.slice(0, HEAD_LENGTH))?.[1]);
  if (format > HTML_FORMAT)
    throw new InputError(
      'json/syntax',
      `This HTML report was made by a newer version of Tallyglass (HTML format ${format}). Open it in a browser, or update the app.`,
    );
  const bundle = await unpackDocuments(DATA.exec(text)?.[1] ?? '', quota);
  return { ...bundle, encodedAttachments: sliceAttachments(content, bytes) };
}
