import { create } from 'zustand';
import { messageOf } from '../../../src/util/catching.ts';
import type { WorkState } from '../../kit/results/WorkStatus.tsx';
import { onProjectChange } from '../project/store.ts';
import type { TaskContext } from './analyse.ts';

interface State<Result> extends WorkState {
  /** The result of the last run that finished. It stays visible while the next one runs. */
  result?: Result | undefined;
  /** What the current run has so far. It becomes the result if the run is cancelled or fails. */
  soFar?: Result | undefined;
}

interface KeepingContext<Result> extends TaskContext {
  keep(soFar: Result): void;
}

/** A store for work that reports progress. Starting it again, or leaving the project, cancels the current run. */
export function cancellableTask<Result>() {
  const use = create<State<Result>>(() => ({ stage: 'idle' }));
  let running: AbortController | undefined;

  function end(state: State<Result>): void {
    running?.abort();
    running = undefined;
    use.setState(state, true);
  }

  function start(work: (context: KeepingContext<Result>) => Promise<Result>): void {
    end({ stage: 'running', result: use.getState().result });
    running = new AbortController();
    const { signal } = running;
    const keep = (soFar: Result) => signal.aborted || use.setState({ soFar });
    work({ signal, keep, onProgress: (progress) => signal.aborted || use.setState({ progress }) }).then(
      (result) => signal.aborted || end({ stage: 'done', result }),
      (error) => signal.aborted || end({ stage: 'failed', reason: messageOf(error), result: use.getState().soFar }),
    );
  }

  const reset = () => end({ stage: 'idle' });
  onProjectChange(reset);
  return { use, start, reset, cancel: () => end({ stage: 'cancelled', result: use.getState().soFar }) };
}
