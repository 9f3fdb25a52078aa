import { EXIT, type Exit, note, onStopSignal } from './output.ts';

const CLEANUP_MS = 5000;

/** Lets `work` tidy up after Ctrl+C, then ends by the same signal so that a calling script stops too. */
export async function withCancellation(work: (signal: AbortSignal) => Promise<Exit>, cancelled: string): Promise<Exit> {
  const controller = new AbortController();
  let received: NodeJS.Signals | undefined;
  const release = onStopSignal(stop);
  const leave = () => {
    release();
    note(cancelled);
    process.kill(process.pid, received);
  };
  // Launchers such as npx pass on a signal that the terminal has sent already, so a second one must not cut in.
  function stop(signal: NodeJS.Signals): void {
    received = signal;
    controller.abort();
    // A read from a named pipe cannot be interrupted.
    setTimeout(leave, CLEANUP_MS).unref();
  }
  try {
    return await work(controller.signal);
  } catch (error) {
    if (!received) throw error;
    leave();
    return EXIT.couldNotRun;
  } finally {
    release();
  }
}
