import {
  ArrowLeftRight,
  Braces,
  Download,
  FileDown,
  FolderOpen,
  GitCompare,
  Link,
  Printer,
  Save,
} from 'lucide-react';
import { visibleLine } from '../../lib/visible.ts';
import type { DocumentInfo, Report } from '../../worker/report.ts';
import { pickFiles } from '../app/FileInput.tsx';
import { Button, CopyButton } from '../controls/Button.tsx';
import { Menu, MenuItem } from '../controls/Menu.tsx';
import { downloadMarkdown, markdownOf } from '../share/exports.ts';
import { save } from '../state/editing.ts';
import { navigate } from '../state/navigation.ts';
import { setState, useStore } from '../state/store.ts';
import { openShare } from '../state/viewing.ts';

function CompareMenu({ document }: { document: DocumentInfo }) {
  const compareWith = (otherId: string): void => {
    // Ids count up in the order of opening, and people open the older run first.
    const [before = '', after = ''] = [document.id, otherId].toSorted((a, b) =>
      a.localeCompare(b, 'en', { numeric: true }),
    );
    navigate({ page: 'comparison', before, after });
  };
  return (
    <Menu button={{ icon: GitCompare, children: 'Compare' }}>
      <p>
        {document.comparable.length > 0
          ? 'Compare with'
          : 'Open another report of this kind, then compare the two.'}
      </p>
      {document.comparable.map(({ id, name }) => (
        <MenuItem key={id} onClick={() => compareWith(id)}>
          {visibleLine(name)}
        </MenuItem>
      ))}
      <MenuItem icon={FolderOpen} onClick={pickFiles}>
        Open a file…
      </MenuItem>
    </Menu>
  );
}

function DocumentActions({ document }: { document: DocumentInfo }) {
  const isSourceOpen = useStore((state) => state.isSourceOpen);
  const isUnsaved = useStore(({ inputs }) =>
    inputs.some((input) => input.id === document.inputId && input.isUnsaved),
  );
  if (document.source === 'none') return null;
  return (
    <>
      <Button
        icon={Braces}
        aria-pressed={isSourceOpen}
        onClick={() => setState({ isSourceOpen: !isSourceOpen, sourceJump: undefined })}
      >
        Source
      </Button>
      <Button
        icon={Save}
        className={isUnsaved ? 'active' : ''}
        title="Download your own source whole, private fields included"
        onClick={() => save(document.inputId)}
      >
        {isUnsaved ? 'Save edits' : 'Save'}
      </Button>
      {document.kind && <CompareMenu document={document} />}
    </>
  );
}

export function Actions({ report }: { report: Report }) {
  const { route, document } = report;
  return (
    <div className="cluster">
      {document && <DocumentActions document={document} />}
      {route.page === 'comparison' && (
        <Button
          icon={ArrowLeftRight}
          onClick={() => navigate({ ...route, before: route.after, after: route.before })}
        >
          Swap sides
        </Button>
      )}
      <Menu button={{ icon: Download, children: 'Export' }}>
        <p>Without private fields. Each table has its own CSV.</p>
        <CopyButton text={() => markdownOf(report)}>Copy as Markdown</CopyButton>
        <MenuItem icon={FileDown} onClick={() => downloadMarkdown(report)}>
          Download Markdown
        </MenuItem>
        <MenuItem icon={Printer} onClick={() => print()}>
          Print
        </MenuItem>
      </Menu>
      {route.page !== 'overview' && document?.source !== 'none' && (
        <Button icon={Link} className="primary" onClick={openShare}>
          Share
        </Button>
      )}
    </div>
  );
}
