import { useSyncExternalStore } from 'react';
import { create } from 'zustand';
import { DEFAULT_BUDGET } from '../../../src/analysis/limits.ts';
import type { Finding, Verification } from '../../../src/analysis/verify/finding.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { useReasoning } from '../reasoning/store.ts';
import { analyse, kbJson, type LimitOverrides, requireCompiledRules, type TaskContext } from './analyse.ts';
import { cancellableTask } from './cancellable-task.ts';

export interface Verified {
  kb: CompiledKb;
  verification: Verification;
}

/** Rules that took longer than this to verify are verified again only when asked. */
const QUICK_MS = 5000;
const PAUSE_MS = 700;

export const verifyTask = cancellableTask<Verified>();

/** How many seconds a run may take. */
export const useBudget = create(() => DEFAULT_BUDGET);

let wasQuick = true;

export function verifyRules(limits: LimitOverrides = {}): void {
  verifyTask.start(async ({ signal, onProgress, keep }) => {
    const { kb, declaresOutputs = true } = await requireCompiledRules();
    const began = performance.now();
    wasQuick = false;
    const context: TaskContext = {
      signal,
      onProgress({ soFar, ...progress }) {
        onProgress(progress);
        if (soFar) keep({ kb, verification: soFar });
      },
    };
    const task = { kind: 'verify', kb: kbJson(kb), declaresOutputs } as const;
    const verification = await analyse(task, context, { budget: useBudget.getState(), ...limits });
    wasQuick = performance.now() - began < QUICK_MS;
    return { kb, verification };
  });
}

type Reasoning = ReturnType<typeof useReasoning.getState>;

export const isCurrentKb = (kb: CompiledKb | undefined, { rules, outOfDate }: Reasoning): boolean =>
  !outOfDate && rules?.kb === kb;

const NO_FINDINGS: Finding[] = [];

/** The findings of Verify, or none if the rules have changed since. */
export function currentFindings(): Finding[] {
  const { result } = verifyTask.use.getState();
  return result && isCurrentKb(result.kb, useReasoning.getState()) ? result.verification.findings : NO_FINDINGS;
}

export function onFindings(listener: () => void): () => void {
  const stops = [verifyTask.use.subscribe(listener), useReasoning.subscribe(listener)];
  return () => {
    for (const stop of stops) stop();
  };
}

export const useFindings = (): Finding[] => useSyncExternalStore(onFindings, currentFindings);

let pause: ReturnType<typeof setTimeout> | undefined;

// After the first run, Verify runs again on each edit, so that fixing one finding does not hide the others.
useReasoning.subscribe((now, before) => {
  if (now.rules === before.rules && now.outOfDate === before.outOfDate) return;
  clearTimeout(pause);
  pause = setTimeout(() => {
    const { stage } = verifyTask.use.getState();
    const reruns = stage === 'running' || (wasQuick && (stage === 'done' || stage === 'failed'));
    if (reruns && !now.outOfDate) verifyRules();
  }, PAUSE_MS);
});
