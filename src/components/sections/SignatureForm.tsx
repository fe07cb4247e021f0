import { useState } from 'react';
import { parseCredentials } from '../../validators/review/credentials.ts';
import type { DocumentInfo } from '../../worker/report.ts';
import { choose } from '../state/editing.ts';

export function SignatureForm({ document }: { document: DocumentInfo }) {
  const [typed, setTyped] = useState<string>();
  const known =
    document.signature &&
    `Anchor-Key: ${document.signature.key}\nAnchor-Signature: ${document.signature.signature}`;
  const text = typed ?? known ?? '';
  const found = parseCredentials(text);

  const onChange = (value: string): void => {
    setTyped(value);
    const { key, signature } = parseCredentials(value);
    if (key === found.key && signature === found.signature) return;
    void choose(document.id, { signature: key && signature ? { key, signature } : undefined });
  };
  return (
    <div className="signature-form stack">
      <textarea
        className="mono"
        rows={3}
        aria-label="Key and signature"
        placeholder={'Anchor-Key: …\nAnchor-Signature: …'}
        spellCheck={false}
        autoComplete="off"
        value={text}
        onChange={({ target }) => onChange(target.value)}
      />
      <output className="quiet small">
        {text.trim() !== '' &&
          !(found.key && found.signature) &&
          `The ${found.key ? 'signature' : 'key'} is still missing. Give both, bare or as header lines.`}
      </output>
    </div>
  );
}
