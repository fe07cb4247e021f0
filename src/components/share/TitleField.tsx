import { TITLE_LENGTH } from '../../model/view.ts';
import { Field } from '../controls/Field.tsx';
import { useApp, useSlice } from '../state/hooks.ts';
import { viewOf } from '../state/state.ts';

/** The heading of the page's link, HTML file, Markdown and printout. */
export function TitleField() {
  const { setTitle } = useApp();
  const title = useSlice((state) => viewOf(state).title ?? '');
  const ownTitle = useSlice(({ page }) => page?.summary.title);
  return (
    <Field
      label="Title"
      value={title}
      placeholder={ownTitle}
      maxLength={TITLE_LENGTH}
      onChange={({ target }) => setTitle(target.value)}
    />
  );
}
