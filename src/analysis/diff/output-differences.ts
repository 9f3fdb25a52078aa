import type { Run } from '../../engine/evaluation/run.ts';
import type { Settlement } from '../../engine/evaluation/settle.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { Rule, Variable } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { toJson } from '../../kb/values.ts';
import { uniqueBy } from '../../util/collections.ts';
import { withDependencies } from '../encoding/dependents.ts';
import { gapIn } from '../encoding/unseen.ts';
import { countBroken, hasFired, isBroken } from '../examples/replay.ts';
import type { SearchResult } from '../examples/search.ts';
import { whenClause } from '../examples/words.ts';
import type { Group } from '../groups/group.ts';
import type { TimeForGroups } from '../groups/time.ts';
import { allOf, and, anyOf, not, type Term, TRUE } from '../solver/terms.ts';
import type { AlikeVariables } from './alike-variables.ts';
import { type ChangeGroup, ChangeGroups } from './change-groups.ts';
import { type Difference, type Pair, pairOf, type ResponsibleRule, SIDES, type Side } from './difference.ts';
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
import { ResponsibleRules } from './responsible-rules.ts';
import { differenceInWords } from './summary.ts';
import { areUnlike, type Versions } from './versions.ts';

/** One trait of a kind of difference, both as a claim for the solver and as a test of the engine's runs. */
interface KindTrait {
  term(): Term;
  isIn(runs: Pair<Run>): boolean;
}

interface Example {
  facts: JsonObject;
  runs: Pair<Run>;
  pair: ValuePair;
}

/** A difference that is listed, with the kinds of its examples and any group. */
interface Listed {
  example: Example;
  rules: ResponsibleRule[];
  kinds: KindTrait[][];
  change: ChangeGroup | undefined;
}

const statusOf = (outcome: Settlement): string => (isBroken(outcome) ? 'broken' : outcome.status);

/**
 * Finds the groups for which one output changes. A case with no short description stands for its kind: those with the same
 * rules leading to the output, and with a value where it has one.
 */
export class OutputDifferences {
  /** The variables and inputs that the output depends on. */
  readonly upstream: Pair<Set<string>>;
  readonly #versions: Versions;
  readonly #alike: AlikeVariables;
  readonly #output: Variable;
  readonly #time: TimeForGroups;
  readonly #groups: ChangeGroups;
  readonly #responsible: ResponsibleRules;
  readonly #listed: Listed[] = [];
  /** The solver could not say who is outside the groups, so each of them also stands for the kind of its example. */
  #isInDoubt = false;
  /** Examples on which a table that the output depends on has changed, and that have not been tried yet. */
  #candidates: { example: JsonObject; tested: string[][] }[] | undefined;

  constructor(versions: Versions, alike: AlikeVariables, output: Variable, time: TimeForGroups) {
    this.#alike = alike;
    this.#time = time;
    this.#versions = versions;
    this.#output = output;
    const { programs } = versions;
    this.upstream = pairOf((side) =>
      withDependencies(programs[side], programs[side].outputs.includes(output.name) ? [output.name] : []),
    );
    this.#responsible = new ResponsibleRules(versions, output.name, this.upstream);
    this.#groups = new ChangeGroups(versions, output.name, alike.tables);
  }

  get count(): number {
    return this.#listed.length;
  }

  described(): Difference[] {
    return this.#listed.map((listed) => this.#differenceFor(listed));
  }

  /** Once `seek` finds no more: whether that proves that all who change are in the groups. */
  get areAllInGroups(): boolean {
    return this.#kinds.length === 0 && !this.#listedGroups.some(({ bounds }) => bounds);
  }

  get #kinds(): KindTrait[][] {
    return this.#listed.flatMap(({ kinds, change }) => (change && !this.#isInDoubt ? [] : kinds));
  }

  get #listedGroups(): Group[] {
    return this.#listed.flatMap(({ change }) => change?.group ?? []);
  }

  /** The values that change and are in no group that is listed. With `within`, only those in that group. */
  #unlistedIn(runs: Pair<Run>, within?: Group): ValuePair[] {
    const changes = changesIn(runs, this.#output.name);
    const pathsIn = (group: Group) => (changes.length > 0 ? this.#groups.pathsIn(group, runs) : []);
    const [listed, wanted] = [new Set(this.#listedGroups.flatMap(pathsIn)), within && new Set(pathsIn(within))];
    return changes.filter(({ path }) => !listed.has(path) && (wanted?.has(path) ?? true));
  }

  #judge(facts: JsonObject, within?: Group): number | undefined {
    const runs = this.#versions.admits(facts) && this.#versions.replay(facts);
    if (!runs || this.#unlistedIn(runs, within).length === 0) return undefined;
    if (this.#kinds.some((traits) => traits.every((trait) => trait.isIn(runs)))) return undefined;
    return countBroken(runs.before) + countBroken(runs.after);
  }

  /** A case that nothing listed stands for. The `known` ones, of other outputs, are tried first. */
  async seek(known: readonly Difference[]): Promise<SearchResult> {
    if (this.#isInDoubt || this.#listedGroups.length === 0) return this.#seek(known);
    const { solver } = this.#versions.context;
    const result = await solver.limitedTo(solver.seconds / 2, () => this.#seek(known));
    this.#isInDoubt = result.is === 'inconclusive';
    return this.#isInDoubt ? this.#seek(known) : result;
  }

  async #seek(known: readonly Difference[]): Promise<SearchResult> {
    const versions = this.#versions;
    const { name } = this.#output;
    const confirms = (facts: JsonObject) => this.#judge(facts) !== undefined;
    const isOutputOfBoth = SIDES.every((side) => this.upstream[side].has(name));
    if (isOutputOfBoth && this.#alike.names.has(name)) return { is: 'impossible' };
    const tables = [...this.#alike.tables].filter(([variable]) =>
      SIDES.every((side) => this.upstream[side].has(variable)),
    );
    const inTable = this.#groups.nextInTable(confirms);
    if (inTable === 'all are listed') return { is: 'impossible' };
    const others = tables.flatMap(([variable, { examples }]) => (variable === name ? [] : examples));
    const facts =
      inTable ??
      [...others, ...known.map((each) => each.facts)].find(confirms) ??
      versions.madeUpChanges.find(confirms);
    if (facts) return { is: 'found', facts, model: new Map() };

    this.#candidates ??= tables.flatMap(([, { examples, tested }]) => examples.map((example) => ({ example, tested })));
    for (let candidate = this.#candidates.shift(); candidate; candidate = this.#candidates.shift()) {
      const near = await versions.findNear(name, candidate.example, candidate.tested, { confirms, isShown: true });
      if (near.is === 'found') return near;
    }
    const outside = () => this.#groups.outside(this.#listedGroups);
    if (this.#groups.outlined[0] && this.#listed[0] && this.#kinds.length === 0)
      return versions.search.find(outside, { confirms, isShown: true });
    const roots = isOutputOfBoth ? this.#alike.rootsOf(name) : undefined;
    const { before, after } = versions.encodings;
    const claim = () =>
      and(
        versions.differOn(name),
        outside(),
        // This follows from the above, and spares the solver the calculations that both versions share.
        roots ? anyOf(roots.map((root) => before.differsFrom(after, root, areUnlike))) : TRUE,
        not(anyOf(this.#kinds.map((traits) => allOf(traits.map((trait) => trait.term()))))),
      );
    return (this.#listed.length === 0 ? versions : versions.search).find(claim, { confirms, isShown: true });
  }

  #traitsOf(runs: Pair<Run>, pair: ValuePair): KindTrait[] {
    const { encodings, programs, changed } = this.#versions;
    const firing = (side: Side, rule: Rule): KindTrait => {
      const fires = hasFired(runs[side], rule);
      const term = () => (fires ? encodings[side].fires(rule) : not(encodings[side].fires(rule)));
      return { term, isIn: (others) => hasFired(others[side], rule) === fires };
    };
    const { name } = this.#output;
    const statuses = SIDES.flatMap((side): KindTrait[] => {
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
    const firings = this.#responsible.changedUpstream(runs).flatMap(({ side, variable }) => {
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
        (variable): KindTrait => ({
          term: () => not(encodings.before.differsFrom(encodings.after, variable, areUnlike)),
          isIn: (others) => !hasChanged(others, variable),
        }),
      )
      .filter((trait) => trait.isIn(runs));
    return [...statuses, ...firings, ...untouched];
  }

  #differenceFor({ example: { facts, pair }, rules, change: found }: Listed): Difference {
    const versions = this.#versions;
    const { name } = this.#output;
    const isSame = (other: ValuePair) =>
      other.path === pair.path && SIDES.every((side) => heldKey(other[side]) === heldKey(pair[side]));
    const decisive = versions.simplifier.decisive(facts, (fewer) => {
      const others = versions.replay(fewer);
      return others && changesIn(others, name).some(isSame) ? 0 : undefined;
    });
    const outcomes = pairOf((side) => settlementIn(pair[side]));
    const [own, ofItem] = [labelOf(this.#output), labelOfPair(this.#output, pair, versions.kbs)];
    const circumstances = whenClause(versions.search.space.fields, decisive);
    const { when, words: group } = found ? this.#groups.describe(found.group) : {};
    const difference = {
      variable: name,
      ...(pair.path !== name && { path: pair.path }),
      label: found ? own : ofItem,
      facts,
      ...pairOf((side) => (outcomes[side]?.status === 'decided' ? toJson(outcomes[side].value) : null)),
      status: pairOf((side): Difference['status'][Side] => outcomes[side]?.status ?? 'absent'),
      words: pairInWords(pair),
      example: found ? `${ofItem.slice(own.length)} ${circumstances}`.trim() : circumstances,
      ...(found && { when, group }),
      throughout: found?.throughout ?? { before: false, after: false },
      ...(found?.direction && { direction: found.direction }),
      rules: uniqueBy(rules, ({ change, id }) => `${change} ${id}`),
    };
    return { ...difference, message: differenceInWords(difference) };
  }

  #exampleFrom(found: JsonObject, within: Group | undefined): Example {
    const facts = this.#versions.simplifier.simplify(found, (tried) => this.#judge(tried, within));
    const runs = this.#versions.replay(facts) as Pair<Run>;
    return { facts, runs, pair: this.#unlistedIn(runs, within)[0] as ValuePair };
  }

  /** Takes in what was listed before and is a neighbour of the new group or lies inside it. */
  async #unite(added: Listed): Promise<Listed> {
    let united = added;
    for (const earlier of this.#listed.splice(0)) {
      const { change } = united;
      const { runs, pair } = earlier.example;
      // A new conflict or failure must not be lost among changes of value.
      const isFault = SIDES.some((side) => /conflict|failed/.test(settlementIn(pair[side])?.status ?? ''));
      const isInside = !!change && !isFault && this.#groups.pathsIn(change.group, runs).includes(pair.path);
      const both = change && earlier.change ? await this.#groups.united(earlier.change, change, isInside) : undefined;
      if (earlier.change ? !both : !isInside) this.#listed.push(earlier);
      else
        united = {
          example: both && !change?.group.bounds ? earlier.example : united.example,
          change: both ?? change,
          rules: [...earlier.rules, ...united.rules],
          kinds: [...earlier.kinds, ...united.kinds],
        };
    }
    return united;
  }

  /** Lists a case that `seek` has found, as a group if a short description of one can be proved. */
  async add(found: JsonObject): Promise<void> {
    const inTable = this.#groups.takeFromTable(found);
    const first = this.#exampleFrom(found, inTable?.group);
    const isNew = (facts: JsonObject) => this.#judge(facts) !== undefined;
    const change = inTable ?? (await this.#time.spend(() => this.#groups.around(first.facts, first.pair, isNew)));
    const example = change?.facts ? this.#exampleFrom(change.facts, change.group) : first;
    const rules = this.#responsible.describedIn(example.runs);
    if (change)
      rules.push(
        ...(await this.#time.spend(() =>
          this.#responsible.othersIn(change.examples, () => this.#groups.inside(change.group), rules),
        )),
      );
    const kinds = [this.#traitsOf(example.runs, example.pair)];
    const united = await this.#time.spend(() => this.#unite({ example, change, rules, kinds }));
    this.#listed.push(united);
  }
}
