import type { Rule } from '../../kb/model.ts';
import { addIntervals, containsAll, type Intervals, intersection, without } from '../../util/intervals.ts';
import { firstFew, ticked } from '../../util/wording.ts';
import type { Report } from '../syntax/source-file.ts';
import type { ParsedProject } from './inputs.ts';
import { ConstraintReader, type Constraints } from './shadowed-values.ts';
import type { Types } from './type-check.ts';

// The search may take so many steps for each rule, which keeps it linear. Past them it stays silent.
const STEPS_TO_START = 50_000;
const STEPS_FOR_EACH = 100;
/** How far into a `first match` rules are tried together. Any single rule counts, wherever it stands. */
const MOST_TOGETHER = 200;
const MOST_WARNINGS = 100;

/** The rules that begin with the same demands, branching by their next. */
interface Branch {
  /** The first rule that demands nothing further. */
  ends?: number;
  forks?: Fork[];
}

interface Fork {
  subject: number;
  /** All that any branch takes, which turns most rules away at a glance. */
  reach: Intervals;
  /** By where their values start. */
  branches: Map<number, { values: Intervals; branch: Branch }[]>;
}

const areSame = (a: Intervals, b: Intervals): boolean => a.length === b.length && a.every((end, at) => end === b[at]);

/** The rules of one `first match` that have been met so far. */
class Earlier {
  readonly #root: Branch = {};
  readonly #first: { place: number; demands: Constraints }[] = [];
  #steps = STEPS_TO_START;

  add(place: number, demands: Constraints): void {
    let branch = this.#root;
    for (const { subject, values } of demands) {
      branch.forks ??= [];
      let fork = branch.forks.find((each) => each.subject === subject);
      if (!fork) {
        fork = { subject, reach: [], branches: new Map() };
        branch.forks.push(fork);
      }
      const alike = fork.branches.get(values[0] as number) ?? [];
      // A twin that is missed only makes a second branch.
      const twin = alike.slice(-8).find((each) => areSame(each.values, values));
      branch = twin?.branch ?? {};
      if (twin) continue;
      alike.push({ values, branch });
      fork.branches.set(values[0] as number, alike);
      addIntervals(fork.reach, values);
    }
    branch.ends ??= place;
    if (place < MOST_TOGETHER) this.#first.push({ place, demands });
  }

  /**
   * The places of rules that leave this one no case. Only those count that test nothing but what it tests, so that
   * one of them holds whenever it does, whatever is unknown.
   */
  takersOf(place: number, demands: Constraints): number[] | undefined {
    this.#steps += STEPS_FOR_EACH;
    const wanted: Intervals[] = [];
    for (const { subject, values } of demands) wanted[subject] = values;
    const one = this.#alone(this.#root, wanted);
    if (one !== undefined) return [one];
    return place < MOST_TOGETHER ? this.#together(wanted) : undefined;
  }

  #alone({ ends, forks = [] }: Branch, wanted: Intervals[]): number | undefined {
    if (ends !== undefined) return ends;
    for (const { subject, reach, branches } of forks) {
      const own = wanted[subject];
      if (!own || !containsAll(reach, own)) continue;
      const among = (alike: { values: Intervals; branch: Branch }[] = []) => {
        for (const { values, branch } of alike) {
          if (this.#steps <= 0) return undefined;
          this.#steps--;
          const found = containsAll(values, own) ? this.#alone(branch, wanted) : undefined;
          if (found !== undefined) return found;
        }
        return undefined;
      };
      // A repeated row is the commonest slip, and is found this way however many branches there are.
      const start = own[0] as number;
      let found = among(branches.get(start));
      for (const [from, alike] of branches) {
        if (found !== undefined || this.#steps <= STEPS_FOR_EACH / 2) break;
        this.#steps--;
        if (from < start) found = among(alike);
      }
      if (found !== undefined) return found;
    }
    return undefined;
  }

  /** Cuts what each earlier rule takes out of this one's cases, to see if any are left. */
  #together(wanted: Intervals[]): number[] | undefined {
    const takers: number[] = [];
    let left = [wanted];
    for (const { place, demands } of this.#first) {
      if (left.length > STEPS_FOR_EACH || this.#steps <= STEPS_FOR_EACH) return undefined;
      const meets = (cases: Intervals[]) =>
        demands.every(({ subject, values }) => intersection(cases[subject] ?? [], values).length > 0);
      this.#steps -= left.length;
      if (!left.some(meets)) continue;
      takers.push(place);
      left = left.flatMap((cases) => (meets(cases) ? outside(cases, demands) : [cases]));
      if (left.length === 0) return takers;
    }
    return undefined;
  }
}

function outside(cases: Intervals[], demands: Constraints): Intervals[][] {
  const inside = cases.slice();
  return demands.flatMap(({ subject, values }) => {
    const [piece, own] = [inside.slice(), inside[subject] as Intervals];
    piece[subject] = without(own, values);
    inside[subject] = intersection(own, values);
    return piece[subject].length > 0 ? [piece] : [];
  });
}

function inWords(members: readonly Rule[], takers: number[]): string {
  const isTable = members[0]?.kind === 'row';
  const names = takers.map((place) => (isTable ? String(place + 1) : ticked(members[place]?.id ?? '')));
  const some = firstFew(names, 4);
  return isTable ? `${takers.length > 1 ? 'rows' : 'row'} ${some}` : some;
}

/** Warns of each rule in a `first match` whose cases are all taken by earlier ones. In doubt it says nothing. */
export function warnOfShadowed({ assembly, dependencies }: ParsedProject, types: Types, report: Report): void {
  const inputs = new Set(assembly.inputs.map(({ name }) => name));
  for (const members of dependencies.firstMatches.values()) {
    const reader = new ConstraintReader(types.expressions, inputs);
    const earlier = new Earlier();
    let warnings = 0;
    for (const [place, rule] of members.entries()) {
      // What follows a rule without conditions has a warning of its own.
      if (rule.conditions.length === 0 || warnings === MOST_WARNINGS) break;
      const demands = reader.constraintsOf(rule.conditions);
      if (demands.some(({ values }) => values.length === 0)) continue;
      const takers = earlier.takersOf(place, demands);
      if (!takers) earlier.add(place, demands);
      const span = takers && assembly.written.get(rule)?.span;
      if (!takers || !span) continue;
      warnings++;
      const [noun, others] = [rule.kind === 'row' ? 'row' : 'rule', inWords(members, takers)];
      report.warn({
        code: 'shadowed',
        message: `this ${noun} can never apply, because ${others} always ${takers.length > 1 ? 'take' : 'takes'} its cases first`,
        help: `move it above ${others}, change the conditions, or delete it`,
        span,
      });
    }
  }
}
