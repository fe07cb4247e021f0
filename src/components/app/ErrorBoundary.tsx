import { Component, type ReactNode } from 'react';
import { getErrorMessage } from '../../lib/words.ts';
import type { PageInfo } from '../../worker/page-info.ts';
import { ButtonNotice } from '../controls/Tone.tsx';

interface ErrorBoundaryProps {
  page: PageInfo | undefined;
  children: ReactNode;
}

/** An error boundary, so that a crash in drawing one page does not lose the open documents or their edits. */
export class ErrorBoundary extends Component<ErrorBoundaryProps, { error?: string; page?: PageInfo }> {
  override state: { error?: string; page?: PageInfo } = {};

  static getDerivedStateFromError(error: unknown) {
    return { error: getErrorMessage(error) };
  }

  static getDerivedStateFromProps({ page }: ErrorBoundaryProps, state: { page?: PageInfo }) {
    return page === state.page ? null : { page, error: undefined };
  }

  override render(): ReactNode {
    if (this.state.error === undefined) return this.props.children;
    return (
      <main className="start">
        <ButtonNotice tone="bad" label="Try again" onClick={() => this.setState({ error: undefined })}>
          Tallyglass failed to draw this page, which is our fault. Your documents are still open. (
          {this.state.error})
        </ButtonNotice>
      </main>
    );
  }
}
