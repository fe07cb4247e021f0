import { escapeInvisible } from '../../lib/visible.ts';
import { memo, use } from 'react';
import type { PageInfo, SectionInfo } from '../../worker/page-info.ts';
import { CopyButton } from '../controls/Button.tsx';
import { Text, Sentence } from '../controls/Text.tsx';
import { Value } from '../controls/Value.tsx';
import { getProblemAttributes, ProblemsContext } from '../problems/problem-highlights.ts';
import { DataTable } from '../table/DataTable.tsx';
import './section.css';
import { Tally } from './Tally.tsx';
import { useScrollRequest } from './use-scroll-request.ts';
import { SubjectGrid } from '../grid/SubjectGrid.tsx';
import { GridTools } from '../table/toolbar/TableTools.tsx';
import { Forms } from './Forms.tsx';

function Fields({ fields }: Pick<SectionInfo, 'fields'>) {
  const problemsByPointer = use(ProblemsContext);
  if (fields.length === 0) return null;
  return (
    <dl className="section-fields card">
      {fields.map(({ label, help, type, pointer, shown }, index) => (
        <div key={index} {...getProblemAttributes(problemsByPointer.get(pointer))}>
          <dt title={help && escapeInvisible(help)}>
            <Text>{label}</Text>
          </dt>
          <dd>
            <Value shown={shown} type={type} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Snippets({ snippets }: Pick<SectionInfo, 'snippets'>) {
  if (!snippets) return null;
  return (
    <div className="card">
      {snippets.map(({ label, text }) => (
        <div key={label} className="section-snippet">
          <span>{label}</span>
          <code>
            <Sentence>{text}</Sentence>
          </code>
          <CopyButton text={text} label={`Copy: ${label}`} />
        </div>
      ))}
    </div>
  );
}

interface SectionViewProps {
  page: PageInfo;
  section: SectionInfo;
  tallies: readonly SectionInfo[] | undefined;
}

export const SectionView = memo(function SectionView({ page, section, tallies }: SectionViewProps) {
  const { id, title, intro, fields, table, snippets, forms, notes = [], pageNote } = section;
  const grid = table?.size ? table.grid : undefined;
  const heading = (
    <div className="section-title">
      <h2 tabIndex={-1}>
        <Text>{title}</Text>
      </h2>{' '}
      {intro && (
        <p>
          <Text>{intro}</Text>
        </p>
      )}
      {tallies?.map((tally) => (
        <Tally key={tally.id} section={tally} />
      ))}
    </div>
  );
  return (
    <section
      ref={useScrollRequest('section', (view) => view.section === id)}
      className="section stack"
      data-section={id}
    >
      {table && table.size > 0 && !grid ? (
        <DataTable {...{ page, section, table, heading }} />
      ) : (
        <div className="section-head cluster">
          {heading}
          {grid && <GridTools section={section} />}
        </div>
      )}
      {table && grid && <SubjectGrid {...{ page, section, table, grid }} />}
      {table?.size === 0 && (
        <p className={`section-empty card ${table.whenEmpty.isEstablished ? '' : 'is-unestablished'}`}>
          <b>{table.whenEmpty.isEstablished ? 'No rows.' : 'Not established.'}</b> {table.whenEmpty.text}
        </p>
      )}
      <Fields fields={fields} />
      <Snippets snippets={snippets} />
      {forms.length > 0 && page.document && <Forms section={section} document={page.document} />}
      {[...notes, ...(pageNote ? [pageNote] : [])].map((note) => (
        <p key={note} className="section-note quiet small">
          <Text>{note}</Text>
        </p>
      ))}
    </section>
  );
});
