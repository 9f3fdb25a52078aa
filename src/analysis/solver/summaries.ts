/**
 * The value of a long table is a choice among constants, by thousands of tests. Most questions do not depend on which
 * key gives which result, so they are first asked of its summary: a free value that lies among its distinct results.
 */
import type { Decimal } from 'decimal.js';
import { uniqueBy } from '../../util/collections.ts';
import { reachable } from '../../util/graph.ts';
import { and, bySerial, eq, isConstant, ite, le, numberIn, or, type Term, truth } from './terms.ts';

const branchesOf = ({ op, args }: Term): Term[] => (op === 'ite' ? args.slice(1) : []);

/** A choice and all that it chooses between, each after its own branches. */
const choicesIn = (term: Term): Term[] => [...new Set([term, ...reachable([term], branchesOf)])].sort(bySerial);

const figureOf = (constant: Term) => numberIn(constant) as Decimal;

/** Gives a summary to this value, or if some of its branches are calculated, to each long run of the others. */
export function summarise(value: Term): void {
  if (value.results || value.op !== 'ite' || value.sort === 'Bool' || value.sort === 'Text') return;
  const choices = choicesIn(value);
  const fixed = new Set<Term>();
  for (const term of choices)
    if (isConstant(term) || (term.op === 'ite' && branchesOf(term).every((branch) => fixed.has(branch))))
      fixed.add(term);
  const outermost = fixed.has(value) ? [value] : choices.filter((term) => !fixed.has(term)).flatMap(branchesOf);
  for (const term of outermost.filter((each) => fixed.has(each) && !isConstant(each)))
    term.results ??= uniqueBy(choicesIn(term).filter(isConstant), ({ id }) => id).sort((a, b) =>
      figureOf(a).cmp(figureOf(b)),
    );
}

export const hasSummary = ({ results }: Term): boolean => !!results;

/** The highest result, the lowest, the second highest, and so on. */
export const fromTheEnds = ({ results = [] }: Term, turn: number): Term =>
  results.at((turn % 2 === 0 ? -1 - turn / 2 : turn >> 1) % results.length) as Term;

export const isInRange = (table: Term): Term => and(le(fromTheEnds(table, 1), table), le(table, fromTheEnds(table, 0)));

/** The result that is this number, or else the two on either side of it. It must be in the table's range. */
export function resultsAround({ results = [] }: Term, chosen: Decimal): Term[] {
  const found = results.findIndex((result) => figureOf(result).gte(chosen));
  const at = found < 0 ? results.length - 1 : found;
  return results.slice(at > 0 && figureOf(results[at] as Term).gt(chosen) ? at - 1 : at, at + 1);
}

/** What is true of any table that has no result between these two. */
export const isOutside = (table: Term, [below, above = below]: Term[]): Term =>
  or(le(table, below as Term), le(above as Term, table));

/** Holds just where the summary has this result, and the keys lead to it. */
export function gives(table: Term, result: Term): Term {
  const leads = new Map<Term, Term>();
  for (const term of choicesIn(table)) {
    const [yes, no] = branchesOf(term).map((branch) => leads.get(branch) as Term);
    leads.set(term, yes && no ? ite(term.args[0] as Term, yes, no) : truth(term.id === result.id));
  }
  return and(eq(table, result), leads.get(table) as Term);
}
