import type { Progress } from '../../../src/analysis/limits.ts';
import { Button } from '../controls/Button.tsx';
import { Note } from '../controls/Note.tsx';
import { withoutFlags } from '../files/without-flags.ts';

export interface WorkState {
  stage: 'idle' | 'running' | 'done' | 'cancelled' | 'failed';
  progress?: Progress | undefined;
  reason?: string | undefined;
  result?: unknown;
}

interface Props {
  work: { use(): WorkState; cancel(): void };
  isInDialog?: boolean;
}

/** The progress of a long job, or why it has no result. A dialog has its own way to cancel. */
export function WorkStatus({ work, isInDialog }: Props) {
  const { stage, progress, reason = '', result } = work.use();
  if (stage === 'cancelled')
    return <Note tone="known">Cancelled. {result ? 'This is how far it had come.' : 'Nothing was settled.'}</Note>;
  if (stage === 'failed') return <Note tone="bad" text={withoutFlags(reason)} />;
  if (stage !== 'running') return null;
  return (
    <div className="work-status row">
      <span className="truncated">{progress?.doing ?? 'Getting ready'}…</span>
      <progress aria-label="Progress" value={progress?.total ? progress.done : undefined} max={progress?.total || 1} />
      {!isInDialog && <Button label="Cancel" onClick={work.cancel} />}
    </div>
  );
}
