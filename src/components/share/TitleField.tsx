import { TITLE_LENGTH } from '../../model/view.ts';
import { Field } from '../controls/Field.tsx';
import { useApp, useSelector } from '../state/hooks.ts';
import { getView } from '../state/state.ts';

/** The heading of the page's link, HTML file, Markdown and printout. */
export function TitleField() {
  const { setTitle } = useApp();
  const title = useSelector((state) => getView(state).title ?? '');
  const ownTitle = useSelector(({ page }) => page?.summary.title);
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
