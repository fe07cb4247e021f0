import { DEFAULT_DISCLOSURE, type Disclosure } from '../../privacy/matcher.ts';
import { tableView } from '../../model/view.ts';
import type { Report } from '../../worker/report.ts';
import { exportName, saveFile } from '../save-file.ts';
import { getState, viewOf, worker } from '../state/store.ts';
import { reportFailure } from '../state/tasks.ts';

const nameOf = ({ document, route }: Report, ending: string): string =>
  exportName(document?.name ?? route.page, ending);

export function markdownOf(
  { route }: Report,
  disclosure: Disclosure = DEFAULT_DISCLOSURE,
): Promise<string | undefined> {
  return worker.ask((workspace) => workspace.markdown(route, viewOf(getState()), disclosure));
}

export function downloadMarkdown(report: Report): void {
  markdownOf(report).then(
    (text = '') => saveFile(nameOf(report, '.md'), new Blob([text], { type: 'text/markdown' })),
    reportFailure,
  );
}

export function downloadCsv(report: Report, section: string): void {
  worker
    .ask((workspace) => workspace.csv(report.route, section, tableView(viewOf(getState()), section)))
    .then((csv) => csv && saveFile(nameOf(report, `-${section}.csv`), csv), reportFailure);
}
