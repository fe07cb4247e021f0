import { Component, type ReactNode } from 'react';
import { reasonOf } from '../../lib/words.ts';
import type { Report } from '../../worker/report.ts';
import { Button } from '../controls/Button.tsx';
import { Notice } from '../controls/Tone.tsx';

interface SafeguardProps {
  report: Report | undefined;
  children: ReactNode;
}

/** A fault in drawing one page must not take the open documents, or their edits, with it. */
export class Safeguard extends Component<SafeguardProps, { fault?: string; report?: Report }> {
  override state: { fault?: string; report?: Report } = {};

  static getDerivedStateFromError(error: unknown) {
    return { fault: reasonOf(error) };
  }

  static getDerivedStateFromProps({ report }: SafeguardProps, state: { report?: Report }) {
    return report === state.report ? null : { report, fault: undefined };
  }

  override render(): ReactNode {
    if (this.state.fault === undefined) return this.props.children;
    return (
      <main className="start">
        <Notice
          tone="bad"
          action={<Button onClick={() => this.setState({ fault: undefined })}>Try again</Button>}
        >
          Tallyglass failed to draw this page, which is our fault. Your documents are still open. (
          {this.state.fault})
        </Notice>
      </main>
    );
  }
}
