import { RefreshCw } from 'lucide-react';
import { baseName } from '../../lib/paths.ts';
import { quote } from '../../lib/words.ts';
import { documentRoute } from '../../model/route.ts';
import type { PageInfo } from '../../worker/page-info.ts';
import { LinkButton } from '../controls/Button.tsx';
import { Text } from '../controls/Text.tsx';
import { ButtonNotice, ToneIcon } from '../controls/Tone.tsx';
import { useApp, useSelector } from '../state/hooks.ts';
import type { StaleCause } from '../state/input-text.ts';
import { RepairNotice } from './RepairNotice.tsx';

/** Says why the page is older than the last edit, and what brings it up to date. */
export function StaleNotice({ staleCause, page }: { staleCause: StaleCause; page: PageInfo }) {
  const { inputId, fault } = staleCause;
  const { checkNow, navigate, showInSource } = useApp();
  const path = useSelector(({ texts }) => texts[inputId]?.path ?? '');
  const firstId = useSelector(({ listing }) => listing.inputs[inputId]?.firstId);
  const isOfDocument = page.document?.inputId === inputId;
  const isInPane = isOfDocument || page.document?.schema?.inputId === inputId;
  const source = isOfDocument ? 'The source' : `The source of ${quote(baseName(path))}`;
  if (!fault) {
    return (
      <div role="status">
        <ButtonNotice tone="warn" icon={RefreshCw} label="Check it now" onClick={() => void checkNow()}>
          <b>This report is stale.</b> <Text>{source}</Text> has an edit that was not checked.
        </ButtonNotice>
      </div>
    );
  }

  const goToFault = async (): Promise<void> => {
    if (!isInPane && firstId) await navigate(documentRoute(firstId));
    showInSource(fault.place);
  };
  return (
    <>
      <section className="problems card" aria-labelledby="problems">
        <h2 id="problems">Problems</h2>
        <ul>
          <li data-tone="bad">
            <ToneIcon tone="bad" />
            <p className="problems-statement" role="status">
              <b className="problems-severity">Error</b> <Text>{fault.message}</Text>
            </p>
            <code className="problems-rule">{fault.rule}</code>
            <LinkButton onClick={() => void goToFault()}>
              Line {fault.place.line}, column {fault.place.column}
            </LinkButton>
          </li>
        </ul>
        <footer className="quiet small">
          <p>
            <b>This report is stale.</b> <Text>{source}</Text> is not readable now, so this is its last good
            report.
          </p>
        </footer>
      </section>
      {isOfDocument && <RepairNotice inputId={inputId} fault={fault} />}
    </>
  );
}
