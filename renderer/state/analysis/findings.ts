import { useSyncExternalStore } from 'react';
import type { Finding, Verification } from '../../../src/analysis/verify/finding.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { useReasoning } from '../reasoning/store.ts';
import { analyse, kbJson, type LimitOverrides, requireCompiledRules } from './analyse.ts';
import { cancellableTask } from './cancellable-task.ts';

export interface Verified {
  kb: CompiledKb;
  verification: Verification;
}

/** Rules that took longer than this to verify are verified again only when asked. */
const QUICK_MS = 5000;
const PAUSE_MS = 700;

export const verifyTask = cancellableTask<Verified>();

let wasQuick = true;

export function verifyRules(effort: LimitOverrides = {}): void {
  verifyTask.start(async (watching) => {
    const { kb, declaresOutputs = true } = await requireCompiledRules();
    const began = performance.now();
    wasQuick = false;
    const verification = await analyse({ kind: 'verify', kb: kbJson(kb), declaresOutputs }, watching, effort);
    wasQuick = performance.now() - began < QUICK_MS;
    return { kb, verification };
  });
}

type Reasoning = ReturnType<typeof useReasoning.getState>;

export const isCurrentKb = (kb: CompiledKb | undefined, { rules, outOfDate }: Reasoning): boolean =>
  !outOfDate && rules?.kb === kb;

const NO_FINDINGS: Finding[] = [];

/** Only while they are about the rules as they stand. */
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

// Once asked for, the findings follow the edits, so that mending one does not hide the others.
useReasoning.subscribe((now, before) => {
  if (now.rules === before.rules && now.outOfDate === before.outOfDate) return;
  clearTimeout(pause);
  pause = setTimeout(() => {
    const { stage } = verifyTask.use.getState();
    const follows = stage === 'running' || (wasQuick && (stage === 'done' || stage === 'failed'));
    if (follows && !now.outOfDate) verifyRules();
  }, PAUSE_MS);
});
