import { FolderOpen, Link2, Link2Off, Undo2 } from 'lucide-react';
import { useState } from 'react';
import { escapeLine } from '../../lib/visible.ts';
import type { DocumentInfo, FormInfo, SectionInfo } from '../../worker/page-info.ts';
import { pickFiles } from '../app/FileInput.tsx';
import { Button } from '../controls/Button.tsx';
import { Menu, MenuItem } from '../controls/Menu.tsx';
import { useApp } from '../state/hooks.ts';

type Form<Type> = Extract<FormInfo, { type: Type }>;

function TextBox({ form, section }: { form: Form<'text'>; section: string }) {
  const { answerForm } = useApp();
  // While the box has the focus it shows exactly what was typed. Otherwise it shows the parsed answer, if any.
  const [typed, setTyped] = useState<string>();
  const [hasFocus, setFocus] = useState(false);
  const text = hasFocus || form.text === '' ? (typed ?? form.text) : form.text;
  return (
    <div className="section-text-form stack">
      <textarea
        className="mono"
        rows={3}
        aria-label={form.label}
        placeholder={form.placeholder}
        spellCheck={false}
        autoComplete="off"
        value={text}
        onFocus={() => {
          setTyped(text);
          setFocus(true);
        }}
        onBlur={() => setFocus(false)}
        onChange={({ target }) => {
          setTyped(target.value);
          void answerForm(section, target.value);
        }}
      />
      <output className="quiet small">{text.trim() !== '' && form.hint}</output>
    </div>
  );
}

function PartnerChoice({ form, document }: { form: Form<'partner'>; document: DocumentInfo }) {
  const { label, options, direction, rejection } = form;
  const { choosePartner } = useApp();
  const choose = (id: string) =>
    direction === 'takes' ? choosePartner(document.id, id) : choosePartner(id, document.id);
  return (
    <>
      {options.length > 0 && (
        <Menu button={{ icon: Link2, children: label }}>
          {options.map(({ id, name }) => (
            <MenuItem key={id} onClick={() => void choose(id)}>
              {escapeLine(name)}
            </MenuItem>
          ))}
        </Menu>
      )}
      {rejection && (
        <Button icon={Link2Off} onClick={() => void choosePartner(document.id, null)}>
          {rejection}
        </Button>
      )}
      {direction === 'takes' && document.hasChosenPartner && (
        <Button icon={Undo2} onClick={() => void choosePartner(document.id, undefined)}>
          Undo my choice
        </Button>
      )}
    </>
  );
}

/** A section's controls for supplying evidence: a text box, a choice of another document, or a file picker. */
export function Forms({ section, document }: { section: SectionInfo; document: DocumentInfo }) {
  const { id, forms } = section;
  const { isStandalone } = useApp();
  return (
    <div className="section-forms cluster">
      {forms.map((form, index) => {
        if (form.type === 'text') return <TextBox key={index} form={form} section={id} />;
        if (form.type === 'partner') return <PartnerChoice key={index} form={form} document={document} />;
        return (
          !isStandalone && (
            <Button key={index} icon={FolderOpen} onClick={pickFiles}>
              Choose the file
            </Button>
          )
        );
      })}
    </div>
  );
}
