import { isRuleFile } from '../../disk/rule-files.ts';
import { HornbookError } from '../../kb/errors.ts';
import type { FileRole } from './overwriting.ts';

/** An exit code means the same for every command. */
export const EXIT = { clean: 0, findings: 1, couldNotRun: 2 } as const;
export type Exit = (typeof EXIT)[keyof typeof EXIT];

export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Rules and data must not be able to steer the terminal. */
export const withoutControls = (text: string): string => text.replace(/[^\P{Cc}\n]+/gu, ' ');

export const print = (result: string): void => void process.stdout.write(`${result}\n`);

export const note = (remark: string): void => void process.stderr.write(`${withoutControls(remark)}\n`);

const LOSSES: Record<FileRole, string> = {
  input: 'this file is being read',
  rules: 'this file holds rules',
  cases: 'this file holds cases of these rules',
  draft: 'this file holds the draft of a policy',
  consultation: 'this file holds a consultation that the project keeps',
  quoted: 'the rules quote this file',
  policy: 'this file is a policy of the project',
};

/**
 * Every command asks this before it writes a file, since a slip in `--out` must cost nobody their work.
 * `updates` is the one kind of the project's files that the command is there to change.
 */
export async function refuseOverwriting(
  out: string,
  kbPaths: string | string[],
  inputs: string[] = [],
  updates?: 'rules' | 'cases' | 'consultation',
): Promise<void> {
  if (isRuleFile(out) && updates !== 'rules')
    throw new HornbookError(`${out}: what is written is not rules, so it cannot go in a .rules file`);
  const { rolesOf } = await import('./overwriting.ts');
  const [role] = [...(await rolesOf(out, [kbPaths].flat(), inputs))].filter((each) => each !== updates);
  if (role) throw new HornbookError(`${out}: ${LOSSES[role]}; write to another`);
}

/** Resolves on Ctrl+C or a like signal. It listens once, so that a second one ends the process at once in the usual way. */
export function stopSignal(): Promise<void> {
  return new Promise((done) => {
    const stop = () => {
      for (const signal of STOP_SIGNALS) process.off(signal, stop);
      done();
    };
    for (const signal of STOP_SIGNALS) process.on(signal, stop);
  });
}
