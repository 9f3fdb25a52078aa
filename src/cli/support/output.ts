/** An exit code means the same for every command. */
export const EXIT = { clean: 0, findings: 1, couldNotRun: 2 } as const;
export type Exit = (typeof EXIT)[keyof typeof EXIT];

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Replaces control characters, so that rules and data cannot send escape codes to the terminal. */
export const withoutControls = (text: string): string => text.replace(/[^\P{Cc}\n]+/gu, ' ');

export const print = (result: string): void => void process.stdout.write(`${result}\n`);

export const note = (remark: string): void => void process.stderr.write(`${withoutControls(remark)}\n`);

/** Calls `stop` on Ctrl+C or a like signal, until the function that it returns is called. */
export function onStopSignal(stop: (signal: NodeJS.Signals) => void, how: 'on' | 'once' = 'on'): () => void {
  for (const signal of STOP_SIGNALS) process[how](signal, stop);
  return () => {
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  };
}

/** Resolves on the first signal, and then stops listening, so that a second one ends the process in the usual way. */
export function stopSignal(): Promise<void> {
  return new Promise((done) => {
    const release = onStopSignal(() => done(release()));
  });
}
