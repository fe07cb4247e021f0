import { FileUp, ShieldCheck } from 'lucide-react';

import { pickFiles } from '../app/FileInput.tsx';
import { Button } from '../controls/Button.tsx';
import { Notice } from '../controls/Tone.tsx';
import { openExample, openText } from '../state/opening.ts';
import { getState, setState, useStore } from '../state/store.ts';
import { EXAMPLES } from './examples.ts';
import './start.css';

async function inspectDraft(): Promise<void> {
  const { draft } = getState();
  if (draft.trim() !== '' && (await openText(draft, { isTyped: true }))) setState({ draft: '' });
}

function TypeIn() {
  const draft = useStore((state) => state.draft);
  return (
    <div className="type-in stack">
      <label htmlFor="draft">Or paste or type JSON, a log or a permalink</label>
      <textarea
        id="draft"
        className="mono"
        rows={6}
        value={draft}
        placeholder='{ "schema": 2, "kind": "overlay.compare", …'
        spellCheck={false}
        autoComplete="off"
        onChange={({ target }) => setState({ draft: target.value })}
        data-opens-pastes={draft.trim() === '' || undefined}
        onKeyDown={({ key, ctrlKey, metaKey }) => {
          if (key === 'Enter' && (ctrlKey || metaKey)) void inspectDraft();
        }}
      />
      <div className="cluster">
        <span className="quiet small">Paste and drop work anywhere, at any time.</span>
        <Button disabled={draft.trim() === ''} onClick={() => void inspectDraft()}>
          Inspect
        </Button>
      </div>
    </div>
  );
}

export function StartPage() {
  const wasReloaded = useStore((state) => state.wasReloaded);
  return (
    <main className="start stack">
      {wasReloaded && (
        <Notice tone="info">
          Reloading closed your documents, because none is ever stored. Open them again.
        </Notice>
      )}
      <div className="stack">
        <h1 tabIndex={-1}>What does this report say, and does it add up?</h1>
        <p className="pitch">
          Tallyglass reads JSON reports from model-eol, VeloPair, Anchor Terminal and bentoo, recomputes their
          totals and verdicts, and gives you a link to any row.
        </p>
      </div>
      <div className="stack">
        <div className="ways-in card">
          <div className="drop-zone stack">
            <FileUp />
            <p>Drop reports here</p>
            <Button className="primary" onClick={pickFiles}>
              Choose files
            </Button>
          </div>
          <TypeIn />
        </div>
        <p className="privacy">
          <ShieldCheck /> Documents stay in your browser. Nothing is uploaded or stored, and the app works
          offline.
        </p>
      </div>
      <section className="stack" aria-labelledby="examples">
        <h2 id="examples">Try an example</h2>
        <ul className="examples">
          {EXAMPLES.map(({ file, icon: Icon, title, about }) => (
            <li key={file}>
              <button type="button" className="card" onClick={() => openExample(file)}>
                <Icon /> <b>{title}</b> <span className="quiet small">{about}</span>
              </button>
            </li>
          ))}
        </ul>
      </section>
    </main>
  );
}
