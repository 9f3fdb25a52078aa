import { counted } from '../../util/wording.ts';
import { CHECKS, type FindingKind, type ProofStatus, type Verification, type VerifyCheck } from './finding.ts';

export const KIND_WORDS: Record<FindingKind, string> = {
  'impossible-requirement': 'Refuses everything',
  loophole: 'Loophole',
  conflict: 'Conflict',
  failure: 'Failure',
  gap: 'Gap',
  'dead-rule': 'Never applies',
  'redundant-rule': 'Never matters',
  inconclusive: 'Inconclusive',
};

const SOUGHT: Record<VerifyCheck, string> = {
  conflicts: 'Conflicts',
  gaps: 'Gaps',
  failures: 'Calculations that fail',
  rules: 'Rules that never apply or never matter',
};

export const PROOF_STATUS_WORDS: Record<ProofStatus, string> = {
  proved: 'None, proved',
  found: 'Found',
  bounded: 'None for short lists',
  inconclusive: 'Not known',
};

/** Each thing that was looked for, and how the search ended. */
export const searchesIn = ({ checks, ensures }: Verification): { sought: string; standing: ProofStatus }[] => [
  ...CHECKS.map((check) => ({ sought: SOUGHT[check], standing: checks[check] })),
  ...ensures.map(({ title, standing }) => ({ sought: `Loopholes in “${title}”`, standing })),
];

/** The result in one sentence. It says "proved" only of what holds for all facts. */
export function verdictOn({ proved, findings, bounded }: Verification): string {
  if (proved) return 'Nothing found, and that is proved for all complete facts.';
  if (findings[0]?.kind === 'impossible-requirement') return 'Every case is refused, so nothing else could be checked.';
  const inconclusive = findings.filter(({ kind }) => kind === 'inconclusive');
  const open = inconclusive.reduce((sum, { questions = 1 }) => sum + questions, 0);
  const faults = findings.length - inconclusive.length;
  const found = faults > 0 ? counted(faults, 'finding') : 'Nothing found';
  if (open > 0) return `${found}; ${counted(open, 'question')} could not be settled.`;
  return bounded.length > 0
    ? `${found}; lists were covered up to ${counted(bounded[0]?.items ?? 0, 'item')}.`
    : `${found}.`;
}
