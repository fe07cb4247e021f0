import { expect, test } from 'vitest';
import { inspect, toInput } from '../../test/support.ts';
import { documentRoute } from '../model/route.ts';
import { DocumentPage } from './document.ts';
import { searchDocuments } from './search.ts';

test('a file is found by its path, ahead of those that only mention it', async () => {
  const documents = await inspect([
    toInput({ see: 'backups/monday.json' }, { id: 'a', path: 'index.json' }),
    toInput({ size: 3 }, { id: 'b', path: 'backups/Monday.json' }),
  ]);
  const pages = documents.map((document) => new DocumentPage(document, 'page'));
  for (const search of ['monday.json', 'backups/mon'])
    expect(searchDocuments(pages, search, 1)).toMatchObject({
      documentCount: 2,
      documents: [{ hits: [{ section: 'File', destination: { route: documentRoute('b:0') } }] }],
    });
});
