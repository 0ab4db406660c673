import { Component, type ReactNode } from 'react';
import { messageOf } from '../../app/refusal';
import { Button } from '../controls/button';
import { ErrorText } from '../controls/field';

/** Without it, a fault in drawing any part leaves a blank window. React offers this only to a class. */
export class CrashScreen extends Component<{ children: ReactNode }, { error?: string }> {
  override state: { error?: string } = {};

  static getDerivedStateFromError(error: unknown): { error: string } {
    return { error: messageOf(error) };
  }

  override componentDidCatch(error: unknown): void {
    reportError(error);
  }

  override render(): ReactNode {
    if (this.state.error === undefined) return this.props.children;
    return (
      <main className="empty">
        <p>The window ran into a fault. Your agents are still running.</p>
        <ErrorText>{this.state.error}</ErrorText>
        <Button look="primary" onClick={() => location.reload()}>
          Reload the window
        </Button>
      </main>
    );
  }
}
