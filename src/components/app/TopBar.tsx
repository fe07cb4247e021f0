import { FolderOpen, LayoutList, Moon, Plus, Sun, X } from 'lucide-react';
import { VERDICT_TONES } from '../../model/tones.ts';
import { visibleLine } from '../../lib/visible.ts';
import { formatCount } from '../../lib/words.ts';
import { Button } from '../controls/Button.tsx';
import { ToneIcon } from '../controls/Tone.tsx';
import { close } from '../state/editing.ts';
import { navigate } from '../state/navigation.ts';
import { useStore } from '../state/store.ts';
import { pickFiles } from './FileInput.tsx';
import { toggleTheme, useIsDark } from './theme.ts';

function Tabs() {
  const listing = useStore((state) => state.listing);
  const report = useStore((state) => state.report);
  const current = report?.document;
  const tabs = listing.tabs.length === 0 && current ? [current] : listing.tabs;
  if (listing.count === 0) return <span className="tabs" />;
  return (
    <nav className="tabs" aria-label="Open documents">
      <ul>
        {listing.count > 1 && (
          <li className="tab">
            <button
              type="button"
              aria-current={report?.route.page === 'overview' && 'page'}
              onClick={() => navigate({ page: 'overview' })}
            >
              <LayoutList /> <span className="wide-only">Overview</span> ({formatCount(listing.count)})
            </button>
          </li>
        )}
        {tabs.map(({ id, name, verdict }) => (
          <li key={id} className="tab document">
            <button
              type="button"
              title={verdict}
              aria-current={id === current?.id && 'page'}
              onClick={() => navigate({ page: 'document', id })}
            >
              <ToneIcon tone={VERDICT_TONES[verdict]} /> <span className="name">{visibleLine(name)}</span>
            </button>
            <Button
              icon={X}
              className="plain"
              label={`Close ${visibleLine(name)}`}
              onClick={() => close(id)}
            />
          </li>
        ))}
      </ul>
    </nav>
  );
}

export function TopBar() {
  const isDark = useIsDark();
  const hasReport = useStore((state) => state.report !== undefined);
  return (
    <>
      <button type="button" className="brand" title="Start page" onClick={() => navigate(undefined)}>
        <img src="icon.svg" width={26} height={26} alt="" />
        <span>Tallyglass</span>
      </button>
      <Tabs />
      {hasReport && (
        <>
          <Button
            icon={Plus}
            className="plain new"
            label="New: paste, type or try an example"
            onClick={() => navigate(undefined)}
          />
          <Button icon={FolderOpen} onClick={pickFiles}>
            <span className="wide-only">Open</span>
          </Button>
        </>
      )}
      <Button
        icon={isDark ? Sun : Moon}
        className="plain"
        label={`Use the ${isDark ? 'light' : 'dark'} theme`}
        onClick={toggleTheme}
      />
    </>
  );
}
