import { create } from 'zustand';
import { reasonOf } from '../../kit/controls/notices.tsx';
import type { WorkState } from '../../kit/results/WorkStatus.tsx';
import { useProject } from '../project/store.ts';
import type { TaskContext } from './analyse.ts';

interface State<Result> extends WorkState {
  /** Of the last run that finished. It stays in sight while the next one runs. */
  result?: Result | undefined;
}

/** Work with progress that can be cancelled. Starting it again, or leaving the project, ends the run in hand. */
export function cancellableTask<Result>() {
  const use = create<State<Result>>(() => ({ stage: 'idle' }));
  let running: AbortController | undefined;

  function end(state: State<Result>): void {
    running?.abort();
    running = undefined;
    use.setState(state, true);
  }

  function start(work: (watching: TaskContext) => Promise<Result>): void {
    end({ stage: 'running', result: use.getState().result });
    running = new AbortController();
    const { signal } = running;
    work({ signal, onProgress: (progress) => signal.aborted || use.setState({ progress }) }).then(
      (result) => signal.aborted || end({ stage: 'done', result }),
      (error) => signal.aborted || end({ stage: 'failed', reason: reasonOf(error) }),
    );
  }

  const reset = () => end({ stage: 'idle' });
  useProject.subscribe((now, before) => now.opening !== before.opening && reset());
  return { use, start, reset, cancel: () => end({ stage: 'cancelled' }) };
}
