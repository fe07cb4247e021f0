import {
  ArrowLeftRight,
  Braces,
  Download,
  FileCode,
  FileDown,
  GitCompare,
  Link,
  Printer,
  X,
} from 'lucide-react';
import { escapeLine } from '../../lib/visible.ts';
import { isSetPage } from '../../model/route.ts';
import type { DocumentInfo, PageInfo } from '../../worker/page-info.ts';
import { Button, CopyButton } from '../controls/Button.tsx';
import { focusIfLost } from '../controls/focus.ts';
import { Menu, MenuItem } from '../controls/Menu.tsx';
import { TitleField } from '../share/TitleField.tsx';
import { SaveButton } from '../source/SaveButton.tsx';
import { useApp, useSelector } from '../state/hooks.ts';
import { isUnsaved } from '../state/input-text.ts';
import { LevelMenu } from './LevelMenu.tsx';
import { RunsMenu } from './RunsMenu.tsx';

function CompareMenu({ document }: { document: DocumentInfo }) {
  const { navigate } = useApp();
  if (document.comparable.length === 0) return null;
  const compareWith = (id: string, isOlder: boolean): void =>
    void navigate({
      type: 'comparison',
      before: isOlder ? id : document.id,
      after: isOlder ? document.id : id,
    });
  return (
    <Menu button={{ icon: GitCompare, children: 'Compare' }}>
      <p>Compare with</p>
      {document.comparable.map(({ id, name, isOlder }) => (
        <MenuItem key={id} onClick={() => compareWith(id, isOlder)}>
          {escapeLine(name)}
        </MenuItem>
      ))}
    </Menu>
  );
}

function DocumentActions({ document }: { document: DocumentInfo }) {
  const isSourceOpen = useSelector((state) => state.isSourceOpen);
  const { setSourceOpen } = useApp();
  const hasEdits = useSelector(({ texts }) => isUnsaved(texts[document.inputId]));
  if (document.source === 'none') return null;
  return (
    <>
      <Button icon={Braces} aria-pressed={isSourceOpen} onClick={() => setSourceOpen(!isSourceOpen)}>
        Source
      </Button>
      {hasEdits && !isSourceOpen && <SaveButton document={document} />}
      {document.verdict !== 'unreadable' && <CompareMenu document={document} />}
    </>
  );
}

/** The buttons beside a page's title. */
export function Actions({ page }: { page: PageInfo }) {
  const { navigate, closeAll, markdown, downloadMarkdown, exportHtml, openShare, isStandalone } = useApp();
  const { route, document } = page;
  return (
    <div className="cluster">
      {document && <DocumentActions document={document} />}
      {route.type === 'comparison' && (
        <Button
          icon={ArrowLeftRight}
          onClick={() => void navigate({ ...route, before: route.after, after: route.before })}
        >
          Swap sides
        </Button>
      )}
      {page.level && <LevelMenu level={page.level} />}
      {isSetPage(route) && <RunsMenu route={route} />}
      {isSetPage(route) && !isStandalone && (
        <Button
          icon={X}
          onClick={() => void closeAll().then(() => focusIfLost(window.document.querySelector('h1')))}
        >
          Close all
        </Button>
      )}
      <Menu button={{ icon: Download, children: 'Export' }}>
        <p>
          {page.privacyWarnings.length > 0 ? 'Private fields may be included.' : 'Without private fields.'}{' '}
          For a table as CSV, use the buttons above that table.
        </p>
        <TitleField />
        {document?.source !== 'none' && (
          <MenuItem icon={FileCode} onClick={() => void exportHtml()}>
            HTML
          </MenuItem>
        )}
        <CopyButton text={() => markdown()}>Copy as Markdown</CopyButton>
        <MenuItem icon={FileDown} onClick={() => void downloadMarkdown()}>
          Download Markdown
        </MenuItem>
        <MenuItem icon={Printer} onClick={() => print()}>
          Print
        </MenuItem>
      </Menu>
      {document?.source !== 'none' && (
        <Button icon={Link} className="is-primary" onClick={() => void openShare()}>
          Share
        </Button>
      )}
    </div>
  );
}
