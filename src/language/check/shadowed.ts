import type { Rule } from '../../kb/model.ts';
import { addIntervals, containsAll, type Intervals, intersection, without } from '../../util/intervals.ts';
import { firstFew, ticked } from '../../util/wording.ts';
import type { Report } from '../syntax/source-file.ts';
import type { ParsedProject } from './assemble.ts';
import { ConstraintReader, type Constraints } from './shadowed-values.ts';
import type { Types } from './type-check.ts';

// Each rule adds a fixed number of steps to the search's budget, which keeps it linear. Past that, nothing is reported.
const STEPS_TO_START = 50_000;
const STEPS_FOR_EACH = 100;
/** Only this many rules of a `first match` are tried in combination. Shadowing by a single rule is found anywhere. */
const MAX_TOGETHER = 200;
const MAX_WARNINGS = 100;

/** A node in a trie of rules, keyed by their constraints in order. */
interface Branch {
  /** The position of the first rule that has no further constraint. */
  ends?: number;
  forks?: Fork[];
}

interface Fork {
  subject: number;
  /** The union of the values of all branches, which rules most candidates out with one test. */
  union: Intervals;
  /** By where their values start. */
  branches: Map<number, { values: Intervals; branch: Branch }[]>;
}

const areSame = (a: Intervals, b: Intervals): boolean => a.length === b.length && a.every((end, at) => end === b[at]);

/** The rules of one `first match` that have been met so far. */
class EarlierRules {
  readonly #root: Branch = {};
  readonly #first: { place: number; constraints: Constraints }[] = [];
  #steps = STEPS_TO_START;

  add(place: number, constraints: Constraints): void {
    let branch = this.#root;
    for (const { subject, values } of constraints) {
      branch.forks ??= [];
      let fork = branch.forks.find((each) => each.subject === subject);
      if (!fork) {
        fork = { subject, union: [], branches: new Map() };
        branch.forks.push(fork);
      }
      const alike = fork.branches.get(values[0] as number) ?? [];
      // Only the latest few are searched. Missing an equal one merely adds a branch.
      const same = alike.slice(-8).find((each) => areSame(each.values, values));
      branch = same?.branch ?? {};
      if (same) continue;
      alike.push({ values, branch });
      fork.branches.set(values[0] as number, alike);
      addIntervals(fork.union, values);
    }
    branch.ends ??= place;
    if (place < MAX_TOGETHER) this.#first.push({ place, constraints });
  }

  /**
   * The positions of earlier rules that together cover every case of this one. Only rules that test nothing but its
   * subjects count, so that one of them holds whenever it does, whichever facts are unknown.
   */
  coveringRules(place: number, constraints: Constraints): number[] | undefined {
    this.#steps += STEPS_FOR_EACH;
    const wanted: Intervals[] = [];
    for (const { subject, values } of constraints) wanted[subject] = values;
    const one = this.#coveredByOne(this.#root, wanted);
    if (one !== undefined) return [one];
    return place < MAX_TOGETHER ? this.#coveredBySeveral(wanted) : undefined;
  }

  #coveredByOne({ ends, forks = [] }: Branch, wanted: Intervals[]): number | undefined {
    if (ends !== undefined) return ends;
    for (const { subject, union, branches } of forks) {
      const own = wanted[subject];
      if (!own || !containsAll(union, own)) continue;
      const among = (alike: { values: Intervals; branch: Branch }[] = []) => {
        for (const { values, branch } of alike) {
          if (this.#steps <= 0) return undefined;
          this.#steps--;
          const found = containsAll(values, own) ? this.#coveredByOne(branch, wanted) : undefined;
          if (found !== undefined) return found;
        }
        return undefined;
      };
      // A repeated row is the commonest mistake, so it is looked up directly, however many branches there are.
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

  /** Subtracts the cases of each earlier rule from those of this one, to see if any are left. */
  #coveredBySeveral(wanted: Intervals[]): number[] | undefined {
    const covering: number[] = [];
    let left = [wanted];
    for (const { place, constraints } of this.#first) {
      if (left.length > STEPS_FOR_EACH || this.#steps <= STEPS_FOR_EACH) return undefined;
      const meets = (cases: Intervals[]) =>
        constraints.every(({ subject, values }) => intersection(cases[subject] ?? [], values).length > 0);
      this.#steps -= left.length;
      if (!left.some(meets)) continue;
      covering.push(place);
      left = left.flatMap((cases) => (meets(cases) ? outside(cases, constraints) : [cases]));
      if (left.length === 0) return covering;
    }
    return undefined;
  }
}

/** The cases that do not meet the constraints, as boxes that do not overlap. */
function outside(cases: Intervals[], constraints: Constraints): Intervals[][] {
  const inside = cases.slice();
  return constraints.flatMap(({ subject, values }) => {
    const [part, own] = [inside.slice(), inside[subject] as Intervals];
    part[subject] = without(own, values);
    inside[subject] = intersection(own, values);
    return part[subject].length > 0 ? [part] : [];
  });
}

function inWords(members: readonly Rule[], covering: number[]): string {
  const isTable = members[0]?.kind === 'row';
  const names = covering.map((place) => (isTable ? String(place + 1) : ticked(members[place]?.id ?? '')));
  const some = firstFew(names, 4);
  return isTable ? `${covering.length > 1 ? 'rows' : 'row'} ${some}` : some;
}

/** Warns of each rule in a `first match` whose cases are all taken by earlier ones. In doubt it says nothing. */
export function warnOfShadowed({ assembly, dependencies }: ParsedProject, types: Types, report: Report): void {
  const inputs = new Set(assembly.inputs.map(({ name }) => name));
  for (const members of dependencies.firstMatches.values()) {
    const reader = new ConstraintReader(types.expressions, inputs);
    const earlier = new EarlierRules();
    let warnings = 0;
    for (const [place, rule] of members.entries()) {
      // What follows a rule without conditions has a warning of its own.
      if (rule.conditions.length === 0 || warnings === MAX_WARNINGS) break;
      const constraints = reader.constraintsOf(rule.conditions);
      if (constraints.some(({ values }) => values.length === 0)) continue;
      const covering = earlier.coveringRules(place, constraints);
      if (!covering) earlier.add(place, constraints);
      const span = covering && assembly.written.get(rule)?.span;
      if (!covering || !span) continue;
      warnings++;
      const [noun, others] = [rule.kind === 'row' ? 'row' : 'rule', inWords(members, covering)];
      report.warn({
        code: 'shadowed',
        message: `this ${noun} can never apply, because ${others} always ${covering.length > 1 ? 'take' : 'takes'} its cases first`,
        help: `move it above ${others}, change the conditions, or delete it`,
        span,
      });
    }
  }
}
