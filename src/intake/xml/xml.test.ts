import { describe, expect, test } from 'vitest';
import { junit } from '../../../test/everyday-reports.ts';
import { inspectAll, inspectOne } from '../../../test/support.ts';
import { buildSummary } from '../../inspection/present.ts';
import { markAsUtf8 } from '../../lib/xml-encoding.ts';
import { check } from '../../library/index.ts';
import { toShareable } from '../../sharing/shareable.ts';
import { createLocator } from '../content.ts';
import { parseXml } from './parse.ts';
import { XML } from './spans.ts';

const REPORT = junit('Cart', { adds: 'P', pays: 'F' });
const utf16 = (text) => Buffer.from(`\ufeff${text.replace('UTF-8', 'UTF-16')}`, 'utf16le');

describe('JUnit as people have it', () => {
  test.each([
    ['with a byte order mark and CRLF', `\ufeff${REPORT.replaceAll('\n', '\r\n')}`],
    ['in UTF-16', utf16(REPORT)],
    ['in big-endian UTF-16', utf16(REPORT).swap16()],
    ['with colour codes', REPORT.replace('wrong total', '\x1b[31mwrong\x1b[39m &#27;[1mtotal&#x1B;[0m')],
    ['with a NUL and a U+FFFD in its output', REPORT.replace('at Cart', '\0 &#0; \ufffd ]]> at Cart')],
    [
      'after a blank line, a comment and a doctype',
      `\n${REPORT.replace('\n', '\n<!-- a --><!DOCTYPE testsuite SYSTEM "none.dtd">')}`,
    ],
    ['between the lines of a log', `> shop@1.0.0 test\n\n${REPORT}npm error code 1\n`],
    ['in a Markdown fence', `\`\`\`xml\n${REPORT}\`\`\``],
  ])('%s', async (_, content) => {
    const document = await inspectOne(content);
    expect(document.verdict).toBe('consistent');
    expect(buildSummary(document, 'page').failures).toMatchObject([
      { name: 'Cart › pays', reason: 'wrong total' },
    ]);
  });

  test('several in one file are several documents', async () => {
    const documents = await inspectAll(REPORT + junit('Stock', { counts: 'P' }));
    expect(documents.map((document) => buildSummary(document, 'page').outcome)).toEqual([
      'failure',
      'success',
    ]);
  });

  test('tags that JavaScript knows are ordinary', async () => {
    const { content } = await inspectOne('<testsuite><__proto__ a="1"/><constructor/></testsuite>');
    expect(JSON.stringify(content.value)).toBe(
      '{"#tag":"testsuite","__proto__":[{"@a":"1"}],"constructor":[{}]}',
    );
  });
});

describe('broken XML is unreadable', () => {
  test('wherever it is cut off', async () => {
    for (let length = 1; length < REPORT.trimEnd().length; length++)
      expect((await inspectOne(REPORT.slice(0, length))).verdict, `${length}`).toBe('unreadable');
  });

  test.each([
    [REPORT.slice(0, -14), 4, 'cut short'],
    [REPORT.replace('</failure>', '</error>'), 4, 'does not match'],
    [REPORT.replace('</testsuite>', '</testsuites>'), 5, 'does not match'],
    [REPORT.replace('adds', 'adds & pays'), 3, '&amp;'],
    [REPORT.replace('name="adds"', 'name=adds'), 3, 'unquoted'],
    [REPORT.replace('\n', '\n<!DOCTYPE testsuite [<!ENTITY a "b">]>').replace('adds', '&a;'), 3, 'No entity'],
    [`${REPORT}<testcase name="old"><failure/></testcase>`, 6, 'outside'],
    [`${REPORT.slice(39)}</testsuites>`, 5, 'start is cut off'],
    [
      '<?xml version="1.0"?>\n<coverage><testsuite/></coverage>',
      1,
      'root <coverage>. The XML that Tallyglass reads is JUnit XML (<testsuites> or <testsuite>)',
    ],
    [
      '<!doctype html>\n<html><body>Tests</body></html>',
      1,
      'HTML page. Open the JSON, JUnit XML or SARIF file',
    ],
    [`<testsuite>${'<a>'.repeat(200)}`, 1, 'nested deeper'],
  ])('%#', async (text, line, words) => {
    expect((await inspectOne(text)).problems).toMatchObject([
      { place: { line }, message: expect.stringContaining(words) },
    ]);
  });
});

const TEXT = `<?xml version="1.0" encoding="UTF-16"?>
<testsuite name='a"b'>
  <!-- c --><properties><property/></properties><properties/>
  <testcase name="x"/>
  <testcase><failure message="m">one <![CDATA[two]]> three</failure></testcase>
</testsuite>`;

test('each value has its place in the text', async () => {
  const { content } = await inspectOne(`log\n${TEXT}`);
  const texts = {
    '/@name': `name='a"b'`,
    '/#comment/0': '<!-- c -->',
    '/testcase/0': '<testcase name="x"/>',
    '/testcase/1/failure/0/#text': 'one ',
    '/properties/1/none': '<properties/>',
  };
  const locate = createLocator(content, Object.keys(texts));
  for (const [pointer, text] of Object.entries(texts))
    expect(content.text.slice(locate(pointer).span.start, locate(pointer).span.end)).toBe(text);
});

test('a value that is written as XML reads back the same', () => {
  const { value } = parseXml(TEXT, 0);
  expect(parseXml(XML.write(value), 0).value).toEqual(value);
});

describe('XML that declares its encoding', () => {
  const declaring = (encoding) =>
    junit('Größe', { pays: 'F' }, '<properties><property value="S3CRET"/></properties>').replace(
      'UTF-8',
      encoding,
    );
  const LATIN = Buffer.from(declaring('ISO-8859-1'), 'latin1');
  const expectReadable = async (content) => {
    const document = await inspectOne(content);
    expect(document.problems).toEqual([]);
    expect(buildSummary(document, 'page').failures).toMatchObject([{ name: 'Größe › pays' }]);
  };

  test.each([
    ['ISO-8859-1', LATIN],
    ['ISO-8859-1, but is marked as UTF-8', markAsUtf8(declaring('ISO-8859-1'))],
    ['UTF-16, but was saved as UTF-8', declaring('utf-16')],
    ['an encoding that is not known', declaring('none')],
  ])('%s', (_, content) => expectReadable(content));

  test('Shift_JIS, which has two bytes for a letter', async () => {
    const bytes = Buffer.from(declaring('Shift_JIS').replaceAll('Größe', '\x94\x83'), 'latin1');
    expect(buildSummary(await inspectOne(bytes), 'page').failures).toMatchObject([{ name: '買 › pays' }]);
  });

  test('keeps its letters when a library’s caller gives it as text', async () => {
    const { documents } = await check([{ name: 'report.xml', content: declaring('ISO-8859-1') }]);
    expect(documents).toMatchObject([{ problems: [], failures: [{ name: 'Größe › pays' }] }]);
  });

  test('is shared as its own bytes, or else as UTF-8 that says so', async () => {
    const document = await inspectOne(LATIN);
    const share = (keeps) =>
      Buffer.from(toShareable(document, { private: keeps, verbatim: true }).document.bytes);
    expect(share(true)).toEqual(LATIN);
    expect(share(false).toString()).not.toContain('S3CRET');
    await expectReadable(share(false));
  });
});

test.each([
  ['a stylesheet', REPORT.replace('?>', '?><?xml-stylesheet href="a.xsl" title="a>b"?>')],
  ['a closing comment', `${REPORT}<!-- </testsuite> -->\n<?done?>\n`],
  ['prefixes', REPORT.replace(/<(\/?)(?=[a-z])/g, '<$1j:')],
])('XML with %s is read without a remark', async (_, text) => {
  const document = await inspectOne(text);
  expect(document.problems).toEqual([]);
  expect(buildSummary(document, 'page').counts).toMatchObject({ passed: 1, failed: 1 });
});

test('a removed element is written with the placeholder as its text', () => {
  expect(XML.write({ '#tag': 'a', b: '[removed]' })).toBe('<a>\n <b>[removed]</b>\n</a>\n');
});
