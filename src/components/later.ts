// The parts that a first report is painted without. They load together, as soon as it shows.
export { Printout } from './print/Printout.tsx';
export { CheckList } from './report/CheckList.tsx';
export { Finder } from './report/Finder.tsx';
export { StaleNotice } from './report/StaleNotice.tsx';
export { Forms } from './sections/Forms.tsx';
export { TallyChart } from './sections/TallyChart.tsx';
export { ShareDialog } from './share/ShareDialog.tsx';
export { Excerpt } from './source/Excerpt.tsx';
export { SourcePane } from './source/SourcePane.tsx';
export { GridSection } from './table/GridSection.tsx';
