import { FolderOpen, LayoutList, Moon, Plus, Sun, X } from 'lucide-react';
import { visibleLine } from '../../lib/visible.ts';
import { formatCount } from '../../lib/words.ts';
import { VERDICT_TONES } from '../../model/tones.ts';
import type { Tab } from '../../worker/inspected-set.ts';
import { Button } from '../controls/Button.tsx';
import { ToneIcon } from '../controls/Tone.tsx';
import { usePage, useSlice } from '../state/hooks.ts';
import { holdOf } from '../state/state.ts';
import { pickFiles } from './FileInput.tsx';
import { toggleTheme, useIsDark } from './theme.ts';
import './top-bar.css';

function DocumentTab({ tab: { id, name, verdict, inputIds }, isCurrent }: { tab: Tab; isCurrent: boolean }) {
  const { navigate, close } = usePage();
  const isHeld = useSlice((state) => holdOf(state, inputIds) !== undefined);
  return (
    <li className="top-bar-tab is-document">
      <button
        type="button"
        title={isHeld ? 'stale' : verdict}
        aria-current={isCurrent && 'page'}
        onClick={() => void navigate({ page: 'document', id })}
      >
        <ToneIcon tone={isHeld ? 'neutral' : VERDICT_TONES[verdict]} />{' '}
        <span className="top-bar-name">{visibleLine(name)}</span>
      </button>
      <Button
        icon={X}
        className="is-plain"
        label={`Close ${visibleLine(name)}`}
        onClick={() => void close(id)}
      />
    </li>
  );
}

function Tabs() {
  const { navigate } = usePage();
  const listing = useSlice((state) => state.listing);
  const report = useSlice((state) => state.report);
  const current = report?.document;
  const tabs =
    listing.tabs.length === 0 && current ? [{ ...current, inputIds: report.inputIds ?? [] }] : listing.tabs;
  if (listing.count === 0) return <span className="top-bar-tabs" />;
  return (
    <nav className="top-bar-tabs" aria-label="Open documents">
      <ul>
        {listing.count > 1 && (
          <li className="top-bar-tab">
            <button
              type="button"
              aria-current={report?.route.page === 'overview' && 'page'}
              onClick={() => void navigate({ page: 'overview' })}
            >
              <LayoutList /> <span className="top-bar-wide-only">Overview</span> ({formatCount(listing.count)}
              )
            </button>
          </li>
        )}
        {tabs.map((tab) => (
          <DocumentTab key={tab.id} tab={tab} isCurrent={tab.id === current?.id} />
        ))}
      </ul>
    </nav>
  );
}

export function TopBar() {
  const { navigate } = usePage();
  const isDark = useIsDark();
  const hasReport = useSlice((state) => state.report !== undefined);
  return (
    <>
      <button
        type="button"
        className="top-bar-brand"
        title="Start page"
        onClick={() => void navigate(undefined)}
      >
        <img src="icon.svg" width={26} height={26} alt="" />
        <span>Tallyglass</span>
      </button>
      <Tabs />
      {hasReport && (
        <>
          <Button
            icon={Plus}
            className="is-plain top-bar-new"
            label="New: paste, type or try an example"
            onClick={() => void navigate(undefined)}
          />
          <Button icon={FolderOpen} onClick={pickFiles}>
            <span className="top-bar-wide-only">Open</span>
          </Button>
        </>
      )}
      <Button
        icon={isDark ? Sun : Moon}
        className="is-plain"
        label={`Use the ${isDark ? 'light' : 'dark'} theme`}
        onClick={toggleTheme}
      />
    </>
  );
}
