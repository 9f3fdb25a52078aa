import type { Clause } from '../../documents/clauses/clause.ts';
import { isError } from '../../language/syntax/diagnostic.ts';
import { sortedUnique } from '../../util/collections.ts';
import { ticked } from '../../util/wording.ts';
import type { Draft } from '../draft.ts';
import { parseStatement } from '../draft-statements.ts';
import { isActive, type Review, type ReviewEntry, relevantClauses } from '../review/review.ts';

/** Something that a repair could fix. */
interface RepairableFault {
  /** Stays the same from one check to the next. */
  id: string;
  isError: boolean;
  /** The description that is sent to the model. */
  words: string;
  entry?: string;
  clauses: number[];
}

/** One thing to ask of a model. */
export type DraftRequest =
  | { kind: 'rules' | 'cases'; clauses: number[] }
  | { kind: 'repair'; clauses: number[]; faults: RepairableFault[]; discardedFaults?: string[] };

/** In characters: the clauses that one reply can deal with, and the policy and rules that a request can show. */
export interface SizeBudget {
  section: number;
  policy: number;
  rules: number;
}

export function budgetFor(contextTokens: number): SizeBudget {
  // After the instructions, half the context is for the reply, which is about four times as long as its clauses.
  const half = Math.max(contextTokens - 4000, 1000) * 1.5;
  return { section: Math.min(half / 4, 12_000), policy: half * 0.6, rules: Math.min(half * 0.4, 60_000) };
}

/** Each round trip costs a person's time, so a chat window gets more at once. */
export const CHAT_BUDGET: SizeBudget = { section: 24_000, policy: 60_000, rules: 40_000 };

// Even a short clause costs a line in the reply.
const sizeOf = (clause: Clause | undefined): number => (clause?.text.length ?? 0) + 40;

export const sizeOfAll = ({ policy }: Draft, numbers: readonly number[]): number =>
  numbers.reduce((sum, number) => sum + sizeOf(policy.clauses[number - 1]), 0);

/** The first of these clauses that fit the budget. It ends at a heading, or outside a list, if it can keep half of them. */
export function nextSection({ policy: { clauses } }: Draft, numbers: readonly number[], budget: number): number[] {
  let size = 0;
  const firstExcess = numbers.findIndex((number) => {
    size += sizeOf(clauses[number - 1]);
    return size > budget;
  });
  if (firstExcess < 0) return [...numbers];
  const at = (index: number) => clauses[(numbers[index] ?? 0) - 1];
  const cuts = Array.from({ length: Math.ceil(firstExcess / 2) }, (_, back) => firstExcess - back);
  const cut =
    cuts.find((index) => at(index)?.headings.join() !== at(index - 1)?.headings.join()) ??
    cuts.find((index) => at(index)?.parent === undefined);
  return numbers.slice(0, Math.max(1, cut ?? firstExcess));
}

function faultsOfEntry(entry: ReviewEntry): RepairableFault[] {
  if (!isActive(entry) || (entry.edited && entry.state === 'proposed')) return [];
  const lines = entry.text.split('\n');
  const opening = parseStatement(entry.text).lines[0].text;
  const repairable = entry.problems
    .filter((problem) => isError(problem) || entry.state !== 'accepted')
    .filter(({ code }) => code !== 'instructed-figure' && code !== 'rejected-before')
    // Whether a rule of the project is still right is for a person to say.
    .filter(({ code }) => code !== 'clause-changed' || !entry.place);
  return repairable.map(({ severity, code, message, help, line }) => {
    const place =
      line === undefined || lines[line - 1]?.trim() === opening ? '' : `, at ${ticked(lines[line - 1]?.trim() ?? '')}`;
    return {
      id: `${entry.kind} ${entry.name} ${code} ${message}`,
      isError: severity === 'error',
      words: `${severity} in ${ticked(opening.slice(0, 80))}${place}: ${message}${help ? ` (${help})` : ''}`,
      entry: entry.id,
      clauses: relevantClauses(entry),
    };
  });
}

/** The faults to repair, errors first. Entries that a person has edited or rejected are left alone. */
export function faultsOf({ entries, clauses, projectErrors }: Review): RepairableFault[] {
  const uncovered = clauses.filter(({ status, entries: quoting }) => status === 'not-covered' && quoting.length === 0);
  return [
    ...entries.flatMap(faultsOfEntry),
    ...projectErrors
      .filter(({ own }) => !own)
      .map(({ file, line, message, help }) => ({
        id: `${file} ${message}`,
        isError: true,
        words: `the draft causes an error in ${file}, line ${line}: ${message}${help ? ` (${help})` : ''}`,
        clauses: [],
      })),
    ...uncovered.map(({ number }) => ({
      id: `clause ${number}`,
      isError: true,
      words: `no statement quotes clause ${number}; quote it, or account for it as none or ambiguous`,
      clauses: [number],
    })),
  ].sort((a, b) => Number(b.isError) - Number(a.isError));
}

/** A request to repair as many of the faults as fit the budget. */
export function repairOf(draft: Draft, all: readonly RepairableFault[], budget: SizeBudget) {
  const faults: RepairableFault[] = [];
  const clauses = new Set<number>();
  let size = 0;
  for (const fault of all) {
    if (size > budget.section) break;
    const more = fault.clauses.filter((number) => !clauses.has(number));
    size += sizeOfAll(draft, more) + 60;
    faults.push(fault);
    for (const number of more) clauses.add(number);
  }
  return faults.length > 0 ? { kind: 'repair' as const, clauses: sortedUnique(clauses), faults } : undefined;
}

/** Compares reviews by failing entries and uncovered clauses, then by disagreeing cases, then by warnings. */
export function isWorse(after: Review, before: Review): boolean {
  const broken = ({ entries, clauses, projectErrors }: Review) =>
    entries.filter((entry) => isActive(entry) && entry.failing).length +
    clauses.filter(({ status }) => status === 'not-covered').length +
    projectErrors.length;
  const disputed = ({ cases }: Review) =>
    cases.filter(({ state, result }) => state !== 'rejected' && result !== 'agrees').length;
  const warned = ({ entries }: Review) => entries.filter(isActive).flatMap(({ problems }) => problems).length;
  if (before.kb && !after.kb) return true;
  // Cases and most warnings are known only of a draft that compiles.
  const measures = before.kb ? [broken, disputed, warned] : [broken];
  return (measures.map((measure) => measure(after) - measure(before)).find((change) => change !== 0) ?? 0) > 0;
}
