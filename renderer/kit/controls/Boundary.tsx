import { CircleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { Button } from './Button.tsx';
import { Empty } from './Empty.tsx';

/** An error boundary, which confines a crash to one view. The files' text is stored outside React, so it survives. */
export class Boundary extends Component<{ name: string; children: ReactNode }, { fault: string | undefined }> {
  override state: { fault: string | undefined } = { fault: undefined };

  static getDerivedStateFromError(error: unknown) {
    return { fault: String(error) };
  }

  override render() {
    if (this.state.fault === undefined) return this.props.children;
    return (
      <Empty icon={CircleAlert} title={`Hornbook could not show ${this.props.name}`}>
        <p role="alert">Your text is safe and can still be saved. {this.state.fault}</p>
        <Button label="Try again" onClick={() => this.setState({ fault: undefined })} />
      </Empty>
    );
  }
}
