import { BellOff } from 'lucide-react';
import { useCallback, useState, type SubmitEvent } from 'react';
import { formatList, plural } from '../../../lib/words.ts';
import { Button } from '../../controls/Button.tsx';
import { Field } from '../../controls/Field.tsx';
import { Menu } from '../../controls/Menu.tsx';
import { Text } from '../../controls/Text.tsx';
import { useAnswer, useApp, useSelector } from '../../state/hooks.ts';
import { focusTable } from '../focus-table.ts';

const focusOnceShown = (input: HTMLInputElement | null): void =>
  void requestAnimationFrame(() => input?.focus());

/**
 * The form that accepts these rows' failures as known. It is hidden unless a row has a failure that is not known
 * yet.
 */
export function AcceptMenu({ section, keys }: { section: string; keys: readonly string[] }) {
  const { ask, acceptRows, isStandalone } = useApp();
  const page = useSelector((state) => state.page);
  const [today] = useState(() => new Date().toISOString().slice(0, 10));
  const names = useAnswer(
    useCallback(
      async () => (page && !isStandalone ? ask('acceptable', page.ref, section, keys) : []),
      [ask, isStandalone, page, section, keys],
    ),
  );
  if (!names?.length) return null;

  const onSubmit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = event.currentTarget;
    const typed = [...form.querySelectorAll('input')].map(({ name, value }) => [name, value.trim()] as const);
    // This menu disappears once the failure is known, so the focus moves to the table.
    form.closest<HTMLElement>('[popover]')?.hidePopover();
    focusTable(form);
    void acceptRows(section, keys, Object.fromEntries(typed.filter(([, value]) => value)));
  };
  return (
    <Menu button={{ icon: BellOff, children: 'Accept as known' }}>
      <form onSubmit={onSubmit}>
        <p>
          A known failure no longer fails CI. This accepts <Text>{formatList(names)}</Text>.
        </p>
        <Field label="Reason" name="reason" required pattern=".*\S.*" ref={focusOnceShown} />
        <Field label="Link (optional)" name="url" type="url" />
        <Field label="Accepted until (optional)" name="until" type="date" min={today} max="9999-12-31" />
        <Button type="submit" className="is-primary">
          Accept {plural(names.length, 'failure')}
        </Button>
      </form>
    </Menu>
  );
}
