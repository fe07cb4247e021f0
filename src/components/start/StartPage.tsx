import { BookOpen, FileUp, ShieldCheck } from 'lucide-react';
import { pickFiles } from '../app/FileInput.tsx';
import { pickFolder } from '../app/given-files.ts';
import { Button } from '../controls/Button.tsx';
import { Notice } from '../controls/Tone.tsx';
import { useApp, useSelector } from '../state/hooks.ts';
import { EXAMPLES, PITCH } from './examples.ts';
import './start.css';

function PasteBox() {
  const { setTypedText, openTypedText } = useApp();
  const typedText = useSelector((state) => state.typedText);
  return (
    <div className="start-type-in stack">
      <label htmlFor="typed-text">Or paste or type JSON, XML, a log or a permalink</label>
      <textarea
        id="typed-text"
        className="mono"
        rows={3}
        value={typedText}
        placeholder="{ … }"
        spellCheck={false}
        autoComplete="off"
        onChange={({ target }) => setTypedText(target.value)}
        data-opens-pastes={typedText.trim() === '' || undefined}
        onKeyDown={({ key, ctrlKey, metaKey }) => {
          if (key === 'Enter' && (ctrlKey || metaKey)) void openTypedText();
        }}
      />
      <div className="cluster">
        <span className="quiet small">Paste and drop work anywhere, at any time.</span>
        <Button disabled={typedText.trim() === ''} onClick={() => void openTypedText()}>
          Inspect
        </Button>
      </div>
    </div>
  );
}

export function StartPage() {
  const { openExample, openFiles } = useApp();
  const wasReloaded = useSelector((state) => state.wasReloaded);
  return (
    <main className="start stack">
      {wasReloaded && (
        <Notice tone="info">
          Reloading closed your documents, because none is ever stored. Open them again.
        </Notice>
      )}
      <div className="stack">
        <h1 tabIndex={-1}>What failed, since when, and does it add up?</h1>
        <p className="start-pitch">{PITCH}</p>
      </div>
      <div className="stack">
        <div className="start-ways-in card">
          <div className="start-drop-zone stack">
            <FileUp />
            <p>Drop reports, a folder or a zip here</p>
            <div className="cluster">
              <Button className="is-primary" onClick={pickFiles}>
                Choose files
              </Button>
              <Button onClick={() => pickFolder(openFiles)}>Choose a folder</Button>
            </div>
          </div>
          <PasteBox />
        </div>
        <p className="start-fact">
          <ShieldCheck /> Documents stay in your browser. Nothing is uploaded or stored, and the app works
          offline.
        </p>
        <p className="start-fact">
          <BookOpen />
          <span>
            Read{' '}
            <a href="docs/index.html" target="_blank">
              the docs
            </a>
            , or do the same in CI with{' '}
            <a href="docs/command.html" target="_blank">
              the command
            </a>
            :{' '}
            <code>
              tallyglass check report.xml <span className="text-unbroken">--fail-on-outcome failure</span>
            </code>
          </span>
        </p>
      </div>
      <section className="stack" aria-labelledby="examples">
        <h2 id="examples">Try an example</h2>
        <div className="start-examples">
          {EXAMPLES.map(({ producer, examples }) => (
            <div key={producer} className="card" role="group" aria-label={producer}>
              <h3>{producer}</h3>
              <ul>
                {examples.map(({ files, title, about }) => (
                  <li key={title}>
                    <button type="button" onClick={({ detail }) => detail < 2 && void openExample(files)}>
                      <b>{title}</b> <span className="quiet small">{about}</span>
                    </button>
                  </li>
                ))}
              </ul>
            </div>
          ))}
        </div>
      </section>
    </main>
  );
}
