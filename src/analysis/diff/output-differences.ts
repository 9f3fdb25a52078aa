import type { Run } from '../../engine/evaluation/run.ts';
import type { Settlement } from '../../engine/evaluation/settle.ts';
import { isTooEarly } from '../../kb/expressions.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { Rule, Variable } from '../../kb/model.ts';
import { toJson } from '../../kb/values.ts';
import { uniqueBy } from '../../util/collections.ts';
import { reachable } from '../../util/graph.ts';
import { withDependencies } from '../encoding/dependents.ts';
import { gapIn } from '../encoding/unseen.ts';
import { citedIn, countBroken, hasFired, isBroken } from '../examples/replay.ts';
import type { SearchResult } from '../examples/search.ts';
import { someOf, whenClause } from '../examples/words.ts';
import { allOf, and, anyOf, not, type Term, TRUE } from '../solver/terms.ts';
import type { AlikeVariables } from './alike-variables.ts';
import { type Difference, type Pair, pairOf, type ResponsibleRule, SIDES, type Side } from './difference.ts';
import { readIn, rulesBehind } from './meaning.ts';
import {
  changesIn,
  hasChanged,
  heldKey,
  labelOfPair,
  outputIn,
  pairInWords,
  settlementIn,
  type ValuePair,
} from './outcomes.ts';
import { areUnlike, type Versions } from './versions.ts';

/** One trait of a kind of difference, both as a claim for the solver and as a test of the engine's runs. */
interface Trait {
  term(): Term;
  isIn(runs: Pair<Run>): boolean;
}

const CHANGES: Record<ResponsibleRule['change'], string> = {
  added: ' (new)',
  removed: ' (removed)',
  changed: ' (changed)',
  same: '',
};

const statusOf = (outcome: Settlement): string => (isBroken(outcome) ? 'broken' : outcome.status);

/** Whether a rule applies, or may, to the case or to some item. */
function appliesIn(run: Run, rule: Rule): boolean {
  const { dependencies, rules } = run.program;
  const [prepared, list] = [rules.get(rule), dependencies.blocks.of(rule)?.itemList];
  if (rule.kind === 'default' || !prepared) return hasFired(run, rule);
  return (list ? run.itemsOf(list) : [undefined]).some((item) => {
    run.enter(item);
    return run.applies(prepared) !== false;
  });
}

/** What the rules for a variable test, and what is read by the values of those that apply. */
function readFor(run: Run, name: string): string[] {
  return rulesBehind(run.program, name).flatMap((rule) => {
    const values = appliesIn(run, rule) ? rule.conclusions.filter(({ variable }) => variable === name) : [];
    return readIn(run.program, rule, [...rule.conditions, ...values.map(({ value }) => value)]);
  });
}

/** Finds the kinds of case in which one output changes: by the rules that lead to it, and by whether there is a value. */
export class OutputDifferences {
  readonly found: Difference[] = [];
  /** The variables and inputs that the output depends on. */
  readonly upstream: Pair<Set<string>>;
  readonly #versions: Versions;
  readonly #alike: AlikeVariables;
  readonly #output: Variable;
  readonly #kinds: Trait[][] = [];
  /** Examples on which a table that the output depends on has changed, and that have not been tried yet. */
  #candidates: { example: JsonObject; tested: string[][] }[] | undefined;

  constructor(versions: Versions, alike: AlikeVariables, output: Variable) {
    this.#alike = alike;
    this.#versions = versions;
    this.#output = output;
    const { programs } = versions;
    this.upstream = pairOf((side) =>
      withDependencies(programs[side], programs[side].outputs.includes(output.name) ? [output.name] : []),
    );
  }

  #judge = (facts: JsonObject): number | undefined => {
    const runs = this.#versions.admits(facts) && this.#versions.replay(facts);
    if (!runs || changesIn(runs, this.#output.name).length === 0) return undefined;
    if (this.#kinds.some((traits) => traits.every((trait) => trait.isIn(runs)))) return undefined;
    return countBroken(runs.before) + countBroken(runs.after);
  };

  /** A case of a kind that has not been found yet. The `known` ones, of other outputs, are tried first. */
  async seek(known: readonly Difference[]): Promise<SearchResult> {
    const versions = this.#versions;
    const { name } = this.#output;
    const confirms = (facts: JsonObject) => this.#judge(facts) !== undefined;
    const isOutputOfBoth = SIDES.every((side) => this.upstream[side].has(name));
    if (isOutputOfBoth && this.#alike.names.has(name)) return { is: 'impossible' };
    const tables = [...this.#alike.tables].filter(([variable]) =>
      SIDES.every((side) => this.upstream[side].has(variable)),
    );
    const facts = [...tables.flatMap(([, { examples }]) => examples), ...known.map((each) => each.facts)].find(
      confirms,
    );
    if (facts) return { is: 'found', facts, model: new Map() };
    // A cell whose example is refused may hold other facts that are not.
    const own = isOutputOfBoth ? this.#alike.tables.get(name) : undefined;
    if (own?.isComplete && own.examples.every((each) => versions.admits(each))) return { is: 'impossible' };

    this.#candidates ??= tables.flatMap(([, { examples, tested }]) => examples.map((example) => ({ example, tested })));
    for (let candidate = this.#candidates.shift(); candidate; candidate = this.#candidates.shift()) {
      const near = await versions.findNear(name, candidate.example, candidate.tested, { confirms, isShown: true });
      if (near.is === 'found') return near;
    }
    const roots = isOutputOfBoth ? this.#alike.rootsOf(name) : undefined;
    const { before, after } = versions.encodings;
    const claim = () =>
      and(
        versions.differOn(name),
        // This follows from the above, and spares the solver the calculations that both versions share.
        roots ? anyOf(roots.map((root) => before.differsFrom(after, root, areUnlike))) : TRUE,
        not(anyOf(this.#kinds.map((traits) => allOf(traits.map((trait) => trait.term()))))),
      );
    return (this.found.length === 0 ? versions : versions.search).find(claim, { confirms, isShown: true });
  }

  /** The variables that come out differently, or that only one version has, and that lead to the output in this case. */
  #changedUpstream(runs: Pair<Run>): { side: Side; variable: string }[] {
    const has = (side: Side, name: string) => this.upstream[side].has(name) && runs[side].program.variables.has(name);
    const isChanged = (name: string) => !SIDES.every((side) => has(side, name)) || hasChanged(runs, name);
    // Going through the rows of a long table is of no use if no variable that it could read has changed.
    const mayHaveCause = (side: Side, name: string) =>
      has(side, name) &&
      [...runs[side].program.dependencies.needs(name)].some(
        (need) => SIDES.some((each) => has(each, need)) && isChanged(need),
      );
    const causesOf = (name: string) =>
      [...new Set(SIDES.flatMap((side) => (mayHaveCause(side, name) ? readFor(runs[side], name) : [])))].filter(
        isChanged,
      );
    const causes = reachable([this.#output.name], causesOf).add(this.#output.name);
    return SIDES.flatMap((side) =>
      [...this.upstream[side]]
        .filter((name) => causes.has(name) && has(side, name))
        .map((variable) => ({ side, variable })),
    );
  }

  #responsibleIn(runs: Pair<Run>): { side: Side; rule: Rule }[] {
    const { changed, programs } = this.#versions;
    const upstream = this.#changedUpstream(runs);
    const applying = upstream.flatMap(({ side, variable }) => {
      const run = runs[side];
      // An earlier rule of a `first match` affects the result even if it concludes something else.
      return rulesBehind(programs[side], variable)
        .filter((rule) => changed.has(side, rule) && !isTooEarly(rule) && appliesIn(run, rule))
        .map((rule) => ({ side, rule }));
    });
    if (applying.length > 0) return applying;
    return upstream.flatMap(({ side, variable }) =>
      runs[side]
        .valuesOf(variable)
        .flatMap(({ settlement }) => citedIn(settlement))
        .flatMap((rule) => (isTooEarly(rule) ? [] : { side, rule })),
    );
  }

  #traitsOf(runs: Pair<Run>, pair: ValuePair): Trait[] {
    const { encodings, programs, changed } = this.#versions;
    const firing = (side: Side, rule: Rule): Trait => {
      const fires = hasFired(runs[side], rule);
      const term = () => (fires ? encodings[side].fires(rule) : not(encodings[side].fires(rule)));
      return { term, isIn: (others) => hasFired(others[side], rule) === fires };
    };
    const { name } = this.#output;
    const statuses = SIDES.flatMap((side): Trait[] => {
      const settlement = settlementIn(pair[side]);
      if (!settlement) return [];
      const status = statusOf(settlement);
      const term = () =>
        status === 'broken'
          ? encodings[side].gapAmongValues(name).gap
          : encodings[side].someValue(name, ({ value }) =>
              and(not(gapIn(value).gap), status === 'none' ? value.none : not(value.none)),
            );
      const isIn = (others: Pair<Run>) =>
        !!outputIn(others[side], name)?.some((value) => statusOf(value.settlement) === status);
      return [{ term, isIn }];
    });
    const firings = this.#changedUpstream(runs).flatMap(({ side, variable }) => {
      const rules = programs[side].dependencies.rulesFor.get(variable) ?? [];
      // The amounts that both versions add would multiply the kinds without telling anything new.
      if (programs[side].variable(variable).adds)
        return rules.filter((rule) => changed.has(side, rule)).map((rule) => firing(side, rule));
      const fired = rules.filter((rule) => hasFired(runs[side], rule));
      const changedOne = fired.find((rule) => changed.has(side, rule));
      // So would the rules that fire for the other items.
      if (programs[side].variable(variable).list) return changedOne ? [firing(side, changedOne)] : [];
      const main = changedOne ?? fired[0];
      return (main ? [main] : rules).map((rule) => firing(side, rule));
    });
    // Otherwise a rule that changes every item would hide whatever else has changed.
    const untouched = [...this.upstream.after]
      .filter((variable) => this.upstream.before.has(variable) && this.#alike.isWayIntoItems(variable))
      .map(
        (variable): Trait => ({
          term: () => not(encodings.before.differsFrom(encodings.after, variable, areUnlike)),
          isIn: (others) => !hasChanged(others, variable),
        }),
      )
      .filter((trait) => trait.isIn(runs));
    return [...statuses, ...firings, ...untouched];
  }

  add(example: JsonObject): void {
    const versions = this.#versions;
    const { name } = this.#output;
    const facts = versions.simplifier.simplify(example, this.#judge);
    const runs = versions.replay(facts) as Pair<Run>;
    const [pair] = changesIn(runs, name) as [ValuePair];
    const isSame = (other: ValuePair) =>
      other.path === pair.path && SIDES.every((side) => heldKey(other[side]) === heldKey(pair[side]));
    const decisive = versions.simplifier.decisive(facts, (fewer) => {
      const others = versions.replay(fewer);
      return others && changesIn(others, name).some(isSame) ? 0 : undefined;
    });
    this.#kinds.push(this.#traitsOf(runs, pair));

    const outcomes = pairOf((side) => settlementIn(pair[side]));
    const words = pairInWords(pair);
    const described = this.#responsibleIn(runs).map(({ side, rule }) => versions.changed.describe(side, rule));
    const rules = uniqueBy(described, ({ change, id }) => `${change} ${id}`);
    const because =
      rules.length > 0
        ? `, because of ${someOf(rules.map(({ label, change }) => `“${label}”${CHANGES[change]}`))}`
        : '';
    const [label, circumstances] = [
      labelOfPair(this.#output, pair, versions.kbs),
      whenClause(versions.search.space.fields, decisive),
    ];
    this.found.push({
      variable: name,
      ...(pair.path !== name && { path: pair.path }),
      label,
      facts,
      ...pairOf((side) => (outcomes[side]?.status === 'decided' ? toJson(outcomes[side].value) : null)),
      status: pairOf((side) => outcomes[side]?.status ?? 'absent'),
      words,
      example: circumstances,
      throughout: { before: false, after: false },
      rules,
      message: `${label} goes from ${words.before} to ${words.after} ${circumstances}${because}.`,
    });
  }
}
