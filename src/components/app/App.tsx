import { useLater } from '../use-later.ts';
import type { Report } from '../../worker/report.ts';
import { usePage, useSlice } from '../state/hooks.ts';
import type { ReactNode } from 'react';
import { Button } from '../controls/Button.tsx';
import { ReportPage } from '../report/ReportPage.tsx';
import { StartPage } from '../start/StartPage.tsx';
import { FileInput } from './FileInput.tsx';
import { Safeguard } from './Safeguard.tsx';
import { Toasts } from './Toasts.tsx';
import { TopBar } from './TopBar.tsx';

function LaterPrintout({ report }: { report: Report }) {
  const later = useLater();
  return later && <later.Printout report={report} />;
}

/** @param notice stands with the page's own messages */
export function App({ notice }: { notice?: ReactNode }) {
  const { isStandalone } = usePage();
  const report = useSlice((state) => state.report);
  return (
    <>
      <div className={report ? 'printout-hidden' : undefined}>
        <header className="top-bar">
          <Button className="top-bar-skip" onClick={() => document.querySelector('h1')?.focus()}>
            Skip to content
          </Button>
          <TopBar />
          {!isStandalone && <FileInput />}
        </header>
        <Safeguard report={report}>{report ? <ReportPage report={report} /> : <StartPage />}</Safeguard>
        <Toasts>{notice}</Toasts>
      </div>
      {report && <LaterPrintout report={report} />}
    </>
  );
}
