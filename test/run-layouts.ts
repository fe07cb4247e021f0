import { findLayout } from '../src/history/runs/layout.ts';

// A report is written as its path, and then after a space a letter for each subject. Without letters it has `abc`.
// A capital letter is a failure, and a third word stands for the file's bytes.
// A path that ends in .log holds no report. An argument is a folder with its files, or one file.

export function layoutOf(args, { stated, isPage = false, minutes = {} } = {}) {
  const files = args.flatMap((argument, arrival) =>
    [argument].flat().map((text) => {
      const [path, names = 'abc', bytes = `${arrival} ${path}`] = text.split(' ');
      const root = Array.isArray(argument) ? path.split('/')[0] : undefined;
      return {
        path,
        label: path,
        origin: { arrival, root, keepsOrder: isPage ? undefined : true },
        startedAt: minutes[path] && minutes[path] * 60_000,
        family: 'junit',
        readNames: () => names.toLowerCase().replace('-', '').split(''),
        listSubjects: (outcome) =>
          (names.match(outcome ? /[A-Z]/g : /\w/g) ?? []).map((name) => name.toLowerCase()),
        readBytes: () => Buffer.from(bytes),
      };
    }),
  );
  const isLog = ({ path }) => path.endsWith('.log');
  const { timelines, patterns } = findLayout(
    files.filter((file) => !isLog(file)),
    files.filter(isLog).map(({ path, label, origin }) => ({ path, label, origin })),
    stated,
  );
  return {
    runs: timelines
      .map(({ runs }) => runs.map((run) => run.map(({ label }) => label).join(' + ')).join(' < '))
      .join(' | '),
    doubts: [...new Set(timelines.flatMap(({ doubts }) => doubts.map(({ id }) => id)))],
    patterns,
  };
}

export const inFolder = (paths, options) => {
  const layout = layoutOf([paths.split(', ').map((path) => `r/${path}`)], options);
  return { ...layout, runs: layout.runs.replaceAll(/\br\//g, '') };
};
