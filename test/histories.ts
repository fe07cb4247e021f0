// What a history says, in one form for the command, the page and a recipient.
import { DEFAULT_DISCLOSURE } from '../src/model/sensitive.ts';
import { newApp } from './app.ts';
import { tallyglassHere } from './command-here.ts';
import { validateRun, writeFolder } from './sets.ts';

/** @param series as `history --format json` lists them */
export function answerOf(series) {
  const subjects = series.flatMap((one) => one.subjects);
  const named = (wanted) =>
    subjects.flatMap(({ name, change }) => (change === wanted ? name : [])).toSorted();
  const doubts = [...new Set(series.flatMap((one) => one.doubts.map(({ id }) => id)))].toSorted();
  const isRegression =
    named('newly failing').length > 0 && !doubts.includes('order') && !doubts.includes('layout');
  return {
    exit: isRegression ? 1 : doubts.length > 0 || series.length === 0 ? 2 : 0,
    doubts,
    ...Object.fromEntries(
      ['newly failing', 'fixed', 'still failing', 'not run'].map((change) => [change, named(change)]),
    ),
  };
}

/** Reads each history's page, and goes back to the page that was showing. */
export async function answerOn(app) {
  const { listing, page: shown } = app.getState();
  const series = [];
  for (const { route } of listing.series) {
    await app.navigate(route);
    const { summary, sections } = app.getState().page;
    const rows = sections.some(({ id }) => id === 'changes') ? await app.rows('changes') : [];
    series.push({
      summary,
      doubts: summary.doubts,
      subjects: rows.map((row) => ({ name: Object.values(row)[0], change: row.Change })),
    });
  }
  await app.navigate(shown.route);
  const headlines = series.map(({ summary }) => [
    summary.title,
    summary.summary,
    summary.mark,
    summary.doubts,
  ]);
  return { ...answerOf(series), headlines };
}

/** Those who open the link and the HTML file of the overview. */
export async function recipientsOf(app, route = { type: 'overview' }) {
  await app.navigate(route);
  const [byLink, byFile] = [newApp(), newApp()];
  await byLink.openText(await app.link());
  const html = await app.ask('html', { route }, {}, DEFAULT_DISCLOSURE, new Blob([]));
  await byFile.openFile(await html.text(), 'report.html');
  return [byLink, byFile];
}

export const [passing, failing, other] = [
  { a: 'P', b: 'P' },
  { a: 'F', b: 'P' },
  { x: 'P', y: 'P' },
].map((marks) => validateRun(marks));
export const REGRESSION = { exit: 1, doubts: [], 'newly failing': ['app/a'] };
export const regression = (...names) => ({ exit: 1, doubts: [], 'newly failing': names });
export const CALM = { exit: 0, doubts: [] };
export const doubted = (id) => ({ exit: 2, doubts: [id] });
export const summaryOn = (app) => app.getState().page.summary;

export async function opened(...drops) {
  const app = newApp();
  for (const files of drops) await app.openAll(files);
  return app;
}

/** The series that the command finds in these files. */
export const historyIn = async (files, ...args) =>
  JSON.parse(
    (await tallyglassHere(['history', '--format=json', ...args], { cwd: writeFolder(files) })).stdout,
  ).series;
