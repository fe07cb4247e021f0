import { ListChecks, PackageOpen } from 'lucide-react';
import { visibleLine } from '../../lib/visible.ts';
import { plural, quote } from '../../lib/words.ts';
import type { PageInfo } from '../../worker/page-info.ts';
import { Button } from '../controls/Button.tsx';
import { Notice } from '../controls/Tone.tsx';
import { useApp } from '../state/hooks.ts';

/** The ways in which documents that are not recognised could be. */
export function Offers({ page: { offers, route, document } }: { page: PageInfo }) {
  const { chooseDefinition, openWrapped, isStandalone } = useApp();
  const { definitions, documentIds, wrapped } = offers;
  const which =
    documentIds.length > 1
      ? plural(documentIds.length, 'document')
      : documentIds[0] === document?.id
        ? 'this document'
        : 'the unrecognised document';
  const buttons = definitions.map(({ id, title }) => (
    <Button
      key={id}
      icon={ListChecks}
      className={definitions.length === 1 ? 'is-primary' : ''}
      onClick={() => void chooseDefinition(documentIds, id)}
    >
      Check with {quote(visibleLine(title))}
    </Button>
  ));
  return (
    <>
      {definitions.length > 0 && (
        <Notice tone="info" action={<div className="cluster">{buttons}</div>}>
          An open schema can check {which}
          {documentIds.length > 1 && ' of one shape'}.
        </Notice>
      )}
      {wrapped && !isStandalone && (
        <Notice
          tone="info"
          action={
            <Button icon={PackageOpen} className="is-primary" onClick={() => void openWrapped(route)}>
              Open {plural(wrapped.count, 'report')}
            </Button>
          }
        >
          There {wrapped.count > 1 ? 'are known reports' : 'is a known report'} inside this JSON:{' '}
          {wrapped.label}.
        </Notice>
      )}
    </>
  );
}
