import { Braces, ListChecks, PackageOpen, Sparkles } from 'lucide-react';
import { escapeLine } from '../../lib/visible.ts';
import { plural, quote } from '../../lib/words.ts';
import { PLAIN_KIND } from '../../model/input.ts';
import type { SchemaOffer } from '../../worker/offers.ts';
import type { PageInfo } from '../../worker/page-info.ts';
import { Button } from '../controls/Button.tsx';
import { ButtonNotice, Notice } from '../controls/Tone.tsx';
import { useApp } from '../state/hooks.ts';

/** Notices that offer another way to read a document: with a schema, as plain JSON, or by opening the reports inside it. */
export function OfferNotices({ page: { offers, route, document } }: { page: PageInfo }) {
  const { chooseKind, draftSchema, openWrapped, isStandalone } = useApp();
  const { schemas, twin, guessed, wrapped, nameToDraftFor } = offers;
  const describe = (ids: readonly string[]): string =>
    ids.length === 1 && ids[0] === document?.id ? 'this document' : plural(ids.length, 'document');
  const buttonFor = ({ schemaId, title, documentIds }: SchemaOffer, words: string) => (
    <Button
      key={schemaId}
      icon={ListChecks}
      className={schemas.length > 1 ? '' : 'is-primary'}
      onClick={() => void chooseKind(documentIds, { schema: schemaId })}
    >
      {words} {quote(escapeLine(title))}
    </Button>
  );
  const checkable = [...new Set(schemas.flatMap(({ documentIds }) => documentIds))];
  return (
    <>
      {schemas.length > 0 && (
        <Notice
          tone="info"
          action={<div className="cluster">{schemas.map((offer) => buttonFor(offer, 'Check with'))}</div>}
        >
          An open schema can check {describe(checkable)}
          {checkable.length > 1 && ' of one shape'}.
        </Notice>
      )}
      {twin && (
        <Notice tone="info" action={buttonFor(twin, 'Switch to')}>
          Another copy of the schema of {describe(twin.documentIds)} is open, and it differs.
        </Notice>
      )}
      {guessed && (
        <ButtonNotice
          icon={Braces}
          label="Show as plain JSON"
          onClick={() => void chooseKind(guessed.documentIds, { kind: PLAIN_KIND })}
        >
          The kind of {describe(guessed.documentIds)} is only a guess: {guessed.label}.
        </ButtonNotice>
      )}
      {nameToDraftFor && !isStandalone && (
        <ButtonNotice icon={Sparkles} label="Make this a kind" onClick={() => void draftSchema(route)}>
          Tallyglass can draft a schema for {escapeLine(nameToDraftFor)}, which gives it an outcome, checked
          totals and a history.
        </ButtonNotice>
      )}
      {wrapped && !isStandalone && (
        <ButtonNotice
          icon={PackageOpen}
          className="is-primary"
          label={`Open ${plural(wrapped.count, 'report')}`}
          onClick={() => void openWrapped(route)}
        >
          There {wrapped.count > 1 ? 'are known reports' : 'is a known report'} inside this JSON:{' '}
          {wrapped.label}.
        </ButtonNotice>
      )}
    </>
  );
}
