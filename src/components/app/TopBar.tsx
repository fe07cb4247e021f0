import {
  ClipboardPaste,
  FilePlus,
  FolderOpen,
  GitCompare,
  History,
  LayoutList,
  Moon,
  Plus,
  Sun,
  X,
} from 'lucide-react';
import { useEffect, useRef } from 'react';
import { findElisions, applyElisions } from '../../lib/elide.ts';
import { trimCommonParts } from '../../lib/paths.ts';
import { escapeLine } from '../../lib/visible.ts';
import { formatCount } from '../../lib/words.ts';
import { getInputId } from '../../model/input.ts';
import { documentRoute, isSameRoute, OVERVIEW, routeKey } from '../../model/route.ts';
import type { Tab } from '../../worker/listing.ts';
import { Button } from '../controls/Button.tsx';
import { focusIfLost, focusAndShowIfLost } from '../controls/focus.ts';
import { Menu, MenuItem } from '../controls/Menu.tsx';
import { ElidedText } from '../controls/Text.tsx';
import { ToneIcon } from '../controls/Tone.tsx';
import { useApp, useSelector } from '../state/hooks.ts';
import { isUnsaved } from '../state/input-text.ts';
import { findStaleCause } from '../state/state.ts';
import { listTabs } from '../state/tabs.ts';
import { pickFiles } from './FileInput.tsx';
import { pickFolder } from './given-files.ts';
import { toggleTheme, useIsDark } from './theme.ts';
import './top-bar.css';

const ICON = document.querySelector<HTMLLinkElement>('link[rel=icon]')?.href;
const TAB_LENGTH = { wide: 32, crowded: 20, narrow: 14 };

/** Shortens a long name for a phone, to the part where it differs from similar documents. */
function shortenForPhone(name: string, alike: readonly string[]): string | undefined {
  if (name.length <= TAB_LENGTH.narrow || alike.length === 0) return undefined;
  const [part = name, ...otherParts] = trimCommonParts([name, ...alike]);
  return applyElisions(part, findElisions(part, otherParts, TAB_LENGTH.crowded));
}

function DocumentTab({ tab, others }: { tab: Tab; others: readonly Tab[] }) {
  const current = useSelector(({ page }) => page?.document);
  const isCurrent = tab.id === current?.id;
  const { id, verdict, outcome, mark, inputIds } = tab;
  const { navigate, close, isStandalone } = useApp();
  const hasStaleCause = useSelector((state) => findStaleCause(state, inputIds) !== undefined);
  const hasUnsavedText = useSelector((state) => isUnsaved(state.texts[getInputId(id)]));
  const name = escapeLine(tab.name);
  const length = TAB_LENGTH[innerWidth / Math.max(2, others.length) < 280 ? 'crowded' : 'wide'];
  // The names of similar documents must look different from this one, even if they have no tabs.
  const alikeNames = (isCurrent ? current.comparable : []).map((other) => escapeLine(other.name));
  const gaps = findElisions(name, [...others.map((other) => escapeLine(other.name)), ...alikeNames], length);
  const shortName = shortenForPhone(name, alikeNames);
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => {
    // `scrollIntoView` would also move the place from which the Tab key goes on.
    const [element, list] = [item.current, item.current?.closest('nav')];
    if (!isCurrent || !element || !list) return;
    const [inner, outer] = [element.getBoundingClientRect(), list.getBoundingClientRect()];
    list.scrollBy({ left: Math.min(inner.left - outer.left, Math.max(0, inner.right - outer.right)) });
  }, [isCurrent]);
  return (
    <li ref={item} className="top-bar-tab is-document">
      <button
        type="button"
        title={[...(hasStaleCause ? ['stale'] : [outcome, verdict]), hasUnsavedText && 'not saved']
          .filter(Boolean)
          .join(', ')}
        aria-label={name}
        aria-current={isCurrent && 'page'}
        onClick={() => void navigate(documentRoute(id))}
      >
        <ToneIcon tone={hasStaleCause ? 'neutral' : mark} />{' '}
        <span className={shortName && 'top-bar-wide-only'}>
          <ElidedText text={name} gaps={gaps} />
        </span>
        {shortName && <span className="top-bar-short-name">{shortName}</span>}
        {hasUnsavedText && <span className="top-bar-unsaved" />}
      </button>
      {!isStandalone && (
        <Button
          icon={X}
          className="is-plain is-small"
          label={`Close ${name}`}
          onClick={({ detail: clickCount }) => {
            // The second click of a double-click lands on the tab that has moved up.
            if (clickCount < 2) void close(id).then(() => focusIfLost(document.querySelector('h1')));
          }}
        />
      )}
    </li>
  );
}

const focusPasteBox = (): void => focusAndShowIfLost(() => document.querySelector('textarea'));

function Tabs() {
  const { navigate } = useApp();
  const listing = useSelector((state) => state.listing);
  const page = useSelector((state) => state.page);
  const texts = useSelector((state) => state.texts);
  const tabs = listTabs({ listing, page, texts });
  if (listing.count === 0) return <span className="top-bar-tabs" />;
  return (
    <nav className="top-bar-tabs" aria-label="Open documents">
      <ul>
        {listing.count > 1 && (
          <li className="top-bar-tab">
            <button
              type="button"
              aria-current={isSameRoute(page?.route, OVERVIEW) && 'page'}
              onClick={() => void navigate(OVERVIEW)}
            >
              <LayoutList /> <span className="top-bar-wide-only">Overview</span> ({formatCount(listing.count)}
              )
            </button>
          </li>
        )}
        {listing.series.map(({ route, name }) => (
          <li key={routeKey(route)} className="top-bar-tab is-history">
            <button
              type="button"
              aria-label={`History of ${escapeLine(name)}`}
              aria-current={isSameRoute(page?.route, route) && 'page'}
              onClick={() => void navigate(route)}
            >
              <History />{' '}
              <span className={listing.series.length > 1 ? undefined : 'top-bar-wide-only'}>
                {listing.series.length > 1 ? escapeLine(name) : 'History'}
              </span>
            </button>
          </li>
        ))}
        {page?.route.type === 'comparison' && (
          <li className="top-bar-tab">
            <span aria-current="page">
              <GitCompare /> Comparison
            </span>
          </li>
        )}
        {tabs.map((tab) => (
          <DocumentTab key={tab.id} tab={tab} others={tabs} />
        ))}
      </ul>
    </nav>
  );
}

export function TopBar() {
  const { navigate, openFiles, isStandalone } = useApp();
  const isDark = useIsDark();
  const hasPage = useSelector((state) => state.page !== undefined);
  return (
    <>
      <button
        type="button"
        className="top-bar-brand row"
        title="Start page"
        onClick={() => void navigate(undefined)}
      >
        <img src={ICON} width={26} height={26} alt="" />
        <span>Tallyglass</span>
      </button>
      <Tabs />
      {hasPage && !isStandalone && (
        <Menu button={{ icon: Plus, children: <span className="top-bar-wide-only">Open</span> }}>
          <MenuItem icon={FilePlus} onClick={pickFiles}>
            Files…
          </MenuItem>
          <MenuItem icon={FolderOpen} onClick={() => pickFolder(openFiles)}>
            A folder…
          </MenuItem>
          <MenuItem icon={ClipboardPaste} onClick={() => void navigate(undefined).then(focusPasteBox)}>
            Paste, type or try an example
          </MenuItem>
        </Menu>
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
