/**
 * The value of a long table is a choice among constants, by thousands of tests. Most questions do not depend on which
 * key gives which result, so they are first asked of its summary: a free value that lies among its distinct results.
 */
import type { Decimal } from 'decimal.js';
import { uniqueBy } from '../../util/collections.ts';
import { reachable } from '../../util/graph.ts';
import { dividedBy, plus, times } from './arithmetic.ts';
import { and, bySerial, eq, isConstant, ite, le, numberIn, ONE, or, type Term, truth, ZERO } from './terms.ts';

const branchesOf = ({ op, args }: Term): Term[] => (op === 'ite' ? args.slice(1) : []);

/** A choice and all that it chooses between, each after its own branches. */
const choicesIn = (term: Term): Term[] => [...new Set([term, ...reachable([term], branchesOf)])].sort(bySerial);

const figureOf = (constant: Term) => numberIn(constant) as Decimal;
const byFigure = (a: Term, b: Term): number => figureOf(a).cmp(figureOf(b));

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
    term.results ??= uniqueBy(choicesIn(term).filter(isConstant), ({ id }) => id).sort(byFigure);
}

export const hasSummary = ({ results }: Term): boolean => !!results;

/** The highest result, the lowest, the second highest, and so on. */
export const fromTheEnds = ({ results = [] }: Term, turn: number): Term =>
  results.at((turn % 2 === 0 ? -1 - turn / 2 : turn >> 1) % results.length) as Term;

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

/** The result that each of some tables is taken to have. */
export type Fixed = ReadonlyMap<Term, Term>;

type Range = [lowest: Term, highest: Term];

/** How far into a factor its range is followed. */
const MAX_DEPTH = 5;

/** For a term that is worked out from constants and tables alone. */
function rangeOf(term: Term, fixed: Fixed, depth: number): Range | undefined {
  const known = fixed.get(term) ?? term;
  if (isConstant(known)) return [known, known];
  if (term.results) return [fromTheEnds(term, 1), fromTheEnds(term, 0)];
  // A third is no constant.
  const dividesEvenly = term.op === '/' && isConstant(dividedBy(ONE, term.args[1] as Term));
  const join = { '+': plus, '*': times, '/': dividesEvenly && dividedBy }[term.op];
  if (!join || depth === 0) return undefined;
  return term.args
    .map((arg) => rangeOf(arg, fixed, depth - 1))
    .reduce((a, b) => {
      const corners = a && b && a.flatMap((x) => b.map((y) => join(x, y))).sort(byFigure);
      return corners && ([corners[0], corners[3]] as Range);
    });
}

function limitOn(product: Term, factor: Term, other: Term, fixed: Fixed, depth = MAX_DEPTH): Term | undefined {
  if (factor.op === 'ite' && !factor.results && depth > 0) {
    const [yes, no] = branchesOf(factor).map((branch) => limitOn(product, branch, other, fixed, depth - 1));
    return yes && no && ite(factor.args[0] as Term, yes, no);
  }
  const [low, high] = rangeOf(factor, fixed, MAX_DEPTH)?.map((end) => times(end, other)) ?? [];
  const isBetween = (a: Term, b: Term) => and(le(a, product), le(product, b));
  return low && high && ite(le(ZERO, other), isBetween(low, high), isBetween(high, low));
}

/**
 * What the solver is told of a term in place of its parts: for a table its range, and for a product of which a factor
 * has a range, the linear limits that follow from that. Once every table is `fixed`, they leave a product one value.
 */
export function limitsOn(term: Term, fixed: Fixed = new Map()): Term | undefined {
  if (term.results) return and(le(fromTheEnds(term, 1), term), le(term, fromTheEnds(term, 0)));
  const [a, b] = term.op === '*' && !term.args.some(isConstant) ? term.args : [];
  return a && b && (limitOn(term, a, b, fixed) ?? limitOn(term, b, a, fixed));
}
