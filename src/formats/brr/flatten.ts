import type { Program } from '../../engine/evaluation/program.ts';
import { memberTest } from '../../kb/cycles.ts';
import { isOperation, isTooEarly } from '../../kb/expressions.ts';
import { withCommas } from '../../kb/limits.ts';
import { equal } from '../../kb/logic.ts';
import type { Expression, Rule } from '../../kb/model.ts';
import { add, type Num } from '../../kb/numbers.ts';
import { overrideName } from '../../kb/overrides.ts';
import { byCodePoint } from '../../kb/text.ts';
import { constantOf, type RuntimeValue } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import { orError } from '../../util/catching.ts';
import { ticked } from '../../util/wording.ts';
import {
  BROKEN,
  everyOf,
  exactText,
  FlatExpressions,
  fittedTo,
  Inexpressible,
  merged,
  type RegionTruth,
  someOf,
  type ValueInRegion,
} from './flat-expressions.ts';
import {
  EVERYWHERE,
  type FactRegion,
  intersection,
  MAX_RULES,
  NOWHERE,
  overlap,
  TooManyRules,
  union,
  without,
} from './regions.ts';
import { type Obstacle, obstacleIn } from './unsupported.ts';

/** A value that one rule gives, and where. */
interface ConcludedValue extends ValueInRegion {
  rule: Rule;
}

/** Thrown on reading a variable that could not be flattened. Its own obstacle has already been recorded. */
class Unavailable extends Error {}

const CAN_FAIL = 'can fail for some facts, which BRR would pass over in silence';

/** Turns each variable into the facts for which it has each value, with chains, defaults and overrides worked in. */
export class Flattener {
  readonly obstacles: Obstacle[] = [];
  readonly given = new Map<string, ConcludedValue[]>();
  readonly #program: Program;
  readonly #expressions: FlatExpressions;
  readonly #cases = new Map<string, ValueInRegion[]>();
  readonly #holds = new Map<Rule, RegionTruth>();

  constructor(program: Program) {
    this.#program = program;
    this.#expressions = new FlatExpressions(program.kb, (name) => this.#read(name));
    const stages = program.dependencies.stages(program.outputs, (name) => program.variables.has(name));
    for (const { variables, circular } of stages) {
      const before = this.obstacles.length;
      for (const rule of new Set(variables.flatMap((name) => this.#rulesFor(name)))) {
        const reason = isTooEarly(rule) ? undefined : obstacleIn(rule, program.dependencies);
        if (reason) this.obstacles.push({ rules: [overrideName(rule)], reason });
      }
      if (this.obstacles.length > before) continue;
      const settled = this.#attempt(this.#rulesFor(variables[0] ?? ''), () =>
        circular ? this.#settleCycle(variables) : [this.#settle(variables[0] ?? '')],
      );
      for (const [at, name] of variables.entries()) {
        const given = settled?.[at];
        if (given && this.obstacles.length === before && this.#agree(name, given)) this.given.set(name, given);
      }
    }
  }

  #rulesFor(name: string): Rule[] {
    return this.#program.dependencies.rulesFor.get(name) ?? [];
  }

  #attempt<T>(rules: readonly Rule[], work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (error instanceof Unavailable) return undefined;
      if (!(error instanceof Inexpressible || error instanceof TooManyRules)) throw error;
      const tooMany = `would come to more than ${withCommas(MAX_RULES)} plain rules`;
      const reason = error instanceof Inexpressible ? error.message : tooMany;
      // Nobody wrote the rule for the time before a dated value begins, so the value is named instead.
      const names = rules.map((rule) =>
        isTooEarly(rule) ? (rule.conclusions[0]?.variable ?? '') : overrideName(rule),
      );
      this.obstacles.push({ rules: [...new Set(names)], reason });
      return undefined;
    }
  }

  #read(name: string): ValueInRegion[] {
    const given = this.given.get(name);
    if (!given) throw new Unavailable();
    return cached(this.#cases, name, () => {
      const taken = given.flatMap(({ region }) => region);
      return merged([...given, { value: null, region: without(EVERYWHERE, taken) }]);
    });
  }

  #holdsOf(rule: Rule): RegionTruth {
    return cached(this.#holds, rule, () => everyOf(rule.conditions.map((_, at) => this.#truthOf(rule, at))));
  }

  #truthOf({ kind, conditions, inForce = {} }: Rule, at: number): RegionTruth {
    const truth = orError(Inexpressible, () => this.#expressions.truth(conditions[at] as Expression));
    if (!(truth instanceof Inexpressible)) return truth;
    if (at >= Object.keys(inForce).length) throw truth;
    const dated = kind === 'define' ? 'changes `from` a date' : 'is `in force` only on some dates';
    throw new Inexpressible(`${dated}, and BRR cannot order dates`);
  }

  #applies(rule: Rule): RegionTruth {
    const group = this.#program.dependencies.firstMatches.get(rule.firstMatch ?? 0) ?? [rule];
    const earlier = group.slice(0, group.indexOf(rule)).map((each) => this.#holdsOf(each));
    const { yes, broken } = this.#holdsOf(rule);
    const [taken, unsure] = [earlier.flatMap((each) => each.yes), earlier.flatMap((each) => each.broken)];
    return {
      yes: without(yes, [...taken, ...unsure]),
      broken: without(union([broken, intersection(yes, unsure)]), taken),
    };
  }

  /** What each of a rule's conclusions about a variable gives within a region. */
  #gives(rule: Rule, name: string, within: FactRegion): ConcludedValue[][] {
    const { variable, adds } = this.#program.variable(name);
    return rule.conclusions.flatMap(({ variable: concluded, value }) => {
      if (concluded !== name) return [];
      const cases = within.length > 0 ? this.#expressions.cases(value) : [];
      const fitted = merged(adds && variable.type.kind !== 'list' ? cases : fittedTo(variable.type, cases));
      const given = fitted
        .map((each) => ({ rule, value: each.value, region: intersection(within, each.region) }))
        .filter(({ region }) => region.length > 0);
      if (given.some((each) => each.value === BROKEN || (adds && each.value === null)))
        throw new Inexpressible(CAN_FAIL);
      return [given];
    });
  }

  #settle(name: string): ConcludedValue[] {
    const { overrides } = this.#program;
    const { fallback, adds, hasOverrides } = this.#program.variable(name);
    const rules = [...new Set(this.#rulesFor(name))].filter(({ kind }) => kind !== 'default');
    const applying = new Map(rules.map((rule) => [rule, this.#attempt([rule], () => this.#applies(rule))]));
    const offers = rules.map((rule) =>
      this.#attempt([rule], () => {
        const own = applying.get(rule);
        const above = hasOverrides ? overrides.overriding([rule]) : undefined;
        const stronger = above
          ? rules.filter((other) => above.has(overrideName(other))).flatMap((other) => applying.get(other)?.yes ?? [])
          : [];
        if (!own) throw new Unavailable();
        if (without(own.broken, stronger).length > 0) throw new Inexpressible(CAN_FAIL);
        return this.#gives(rule, name, without(own.yes, stronger));
      }),
    );
    const taken = rules.flatMap((rule) => applying.get(rule)?.yes ?? []);
    const otherwise = fallback
      ? this.#attempt([fallback.rule], () => this.#gives(fallback.rule, name, without(EVERYWHERE, taken)))
      : [];
    if (!otherwise || offers.includes(undefined)) throw new Unavailable();
    const all = [...offers, otherwise].flatMap((offer) => offer ?? []);
    return adds ? this.#total(name, all, rules[0] as Rule) : all.flat();
  }

  #total(name: string, amounts: readonly ConcludedValue[][], rule: Rule): ConcludedValue[] {
    const { type } = this.#program.variable(name).variable;
    const plus = (a: RuntimeValue, b: RuntimeValue): RuntimeValue =>
      Array.isArray(a) ? [...a, ...(b as RuntimeValue[])] : add(a as Num, b as Num);
    let totals: ValueInRegion[] = [{ value: type.kind === 'list' ? [] : 0, region: EVERYWHERE }];
    for (const cases of amounts) {
      const adding = cases.flatMap(({ region }) => region);
      totals = merged(
        totals.flatMap(({ value, region }) => [
          ...cases.map((each) => ({ value: plus(value, each.value), region: intersection(region, each.region) })),
          { value, region: without(region, adding) },
        ]),
      );
      if (totals.reduce((count, { region }) => count + region.length, 0) > MAX_RULES) throw new TooManyRules();
    }
    const fitted = merged(fittedTo(type, totals));
    if (fitted.some(({ value }) => value === BROKEN)) throw new Inexpressible(CAN_FAIL);
    return fitted.map((each) => ({ ...each, rule }));
  }

  /** Variables that depend on each other. As in the engine, the regions start empty and grow until nothing changes. */
  #settleCycle(members: readonly string[]): ConcludedValue[][] {
    const names = new Set(members);
    const supports = members.flatMap((member) =>
      [...new Set(this.#rulesFor(member))].flatMap((rule) =>
        rule.conclusions
          .filter(({ variable }) => variable === member)
          .map(({ value }) => ({ member, rule, value: constantOf(value) ?? null, region: NOWHERE })),
      ),
    );
    const truthOf = (test: Expression): RegionTruth => {
      if (isOperation(test, 'and', 'or')) return (test.op === 'and' ? everyOf : someOf)(test.args.map(truthOf));
      const tested = memberTest(test, names);
      if (!tested) return this.#expressions.truth(test);
      const passing = supports.filter(
        ({ member, value }) => member === tested.member && tested.passing.some((each) => equal(each, value) === true),
      );
      return { yes: union(passing.map(({ region }) => region)), broken: NOWHERE };
    };
    for (let hasGrown = true; hasGrown; ) {
      hasGrown = false;
      for (const support of supports) {
        const { yes } = everyOf(support.rule.conditions.map(truthOf));
        hasGrown ||= without(yes, support.region).length > 0;
        support.region = yes;
      }
    }
    if (supports.some(({ rule }) => everyOf(rule.conditions.map(truthOf)).broken.length > 0))
      throw new Inexpressible(CAN_FAIL);
    return members.map((name) =>
      supports
        .filter(({ member }) => member === name)
        .flatMap(({ rule, region }) => this.#gives(rule, name, region).flat()),
    );
  }

  /** Refuses rules that can conflict, as BRR would give both values. Of two spellings of a text, keeps the engine's. */
  #agree(name: string, given: ConcludedValue[]): boolean {
    // The sums of a total cannot overlap. Nor can the values of one conclusion, or a default and the other rules.
    const { adds, variable } = this.#program.variable(name);
    if (adds) return true;
    const spellings = given.map(({ value }) => exactText(value));
    for (const [at, one] of given.entries()) {
      for (let next = at + 1; next < given.length; next++) {
        const other = given[next] as ConcludedValue;
        const isApart = other.rule.kind === 'default' || (one.rule === other.rule && one.rule.conclusions.length === 1);
        if (spellings[at] === spellings[next] || isApart || !overlap(one.region, other.region)) continue;
        if (equal(one.value, other.value, variable.type) !== true) {
          const reason = `can disagree about ${ticked(name)}, and BRR would give both answers; verify the rules to see where`;
          this.obstacles.push({ rules: [...new Set([one.rule.id, other.rule.id])], reason });
          return false;
        }
        const [lower, higher] =
          byCodePoint(spellings[at] ?? '', spellings[next] ?? '') < 0 ? [one, other] : [other, one];
        higher.region = without(higher.region, lower.region);
      }
    }
    return true;
  }
}
