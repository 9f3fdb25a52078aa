import type { Run, SettledValue } from '../../engine/evaluation/run.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { Type } from '../../kb/model.ts';
import { choicesOf, isOrdered } from '../../kb/types.ts';
import { withDependencies } from '../encoding/dependents.ts';
import type { Encoding } from '../encoding/encoding.ts';
import { lowestIn } from '../flat/boxes.ts';
import { factsAt } from '../flat/column.ts';
import { regionOf } from '../groups/flat-groups.ts';
import { type Group, hasNarrowerTests, merged } from '../groups/group.ts';
import { GroupFinder } from '../groups/group-finder.ts';
import { ANYONE, together } from '../groups/trait.ts';
import { differenceAmongMembers } from '../groups/unseen-totals.ts';
import { and, type Term, TRUE } from '../solver/terms.ts';
import { CHANGES, directionOf, goes, sameOutcome, sameStatus } from './change-traits.ts';
import { type Difference, MAX_LISTED, type Pair, pairOf, SIDES, type Side } from './difference.ts';
import type { FlatDifferences } from './flat-differences.ts';
import { heldKey, isChanged, pairedValues, type ValuePair } from './outcomes.ts';
import { canBeOutlined, withTablesOutlined } from './outlined-tables.ts';
import { aspectsOf, tableGroups } from './table-groups.ts';
import type { Versions } from './versions.ts';

/** A group in which everyone is proved to change, with what else is proved of all of it. */
export interface ChangeGroup extends Pick<Difference, 'throughout' | 'direction'> {
  group: Group;
  /** Equal for groups of which the same is said. */
  says: string;
  /** An example, if the group does not hold the one that it was sought for. */
  facts?: JsonObject | undefined;
  /** Where a flat table has changed, examples of its first cells in the group. */
  examples?: JsonObject[];
}

/** After this many groups that each change in one way, the rest are only said to change. */
const MAX_EXACT = 6;
const MAX_IN_A_SENTENCE = 3;
const MAX_CELLS_TRIED = 8;

/** Describes who gets something else for one output. */
export class ChangeGroups {
  /** The long tables on the way to the output, whose rows the solver is spared. */
  readonly outlined: [string, FlatDifferences][];
  readonly #encodings: Pair<Encoding>;
  readonly #versions: Versions;
  readonly #name: string;
  /** The versions that have the output, the newer first. */
  readonly #sides: Side[];
  /** The first is for all facts, so that a group reads the same under any condition. A second keeps to the condition. */
  readonly #finders: [GroupFinder, ...GroupFinder[]];
  readonly #table: { groups: ChangeGroup[]; isComplete: boolean } | undefined;
  readonly #taken = new Set<ChangeGroup>();
  #count = 0;
  /** One search has run out of time, so others would too. */
  #isTooHard = false;

  /** Unless it is compared as an output, both versions must have the variable. */
  constructor(versions: Versions, name: string, tables: ReadonlyMap<string, FlatDifferences>, isOutput = true) {
    const { programs, changed, where, context, search } = versions;
    const sides = SIDES.toReversed().filter((side) => !isOutput || programs[side].outputs.includes(name));
    this.#versions = versions;
    this.#name = name;
    this.#sides = sides;
    const upstream = withDependencies(programs.after, [name]);
    const table = tables.get(name);
    this.outlined = [...tables].filter(
      ([other, each]) => other !== name && upstream.has(other) && canBeOutlined(versions, other, each),
    );
    const encodings = this.outlined.length > 0 ? withTablesOutlined(versions, this.outlined) : versions.encodings;
    this.#encodings = encodings;
    const finder = (isNarrowed: boolean) =>
      new GroupFinder({
        variable: name,
        encodings: sides.map((side) => encodings[side]),
        search: isNarrowed ? search : versions.searchAmong(SIDES, search.space, false),
        scope: isNarrowed ? where?.test.condition : undefined,
        items: context.items,
        // A condition can read the variables of only one version.
        mayName: (variable) => programs[sides[0] as Side].variables.has(variable) && !versions.isAmbiguous(variable),
        isSuspect: (rule) => SIDES.some((side) => changed.has(side, rule)),
        replay(facts) {
          const runs = versions.admits(facts, SIDES, isNarrowed) && versions.replay(facts);
          return runs ? sides.map((side) => runs[side]) : undefined;
        },
      });
    this.#finders = where ? [finder(false), finder(true)] : [finder(true)];
    this.#table = table && sides.length === 2 ? this.#groupsIn(table) : undefined;
  }

  #groupsIn(table: FlatDifferences) {
    const { plain, kbs } = this.#versions;
    const aspects = aspectsOf(table, kbs);
    const { groups, isComplete } = tableGroups(table, MAX_LISTED);
    const described = groups.map(({ bands, cells }): ChangeGroup => {
      const outcomes = pairOf((side) => [...new Set(cells.map((cell) => cell.outcomes[side]))]);
      return {
        group: { region: regionOf(aspects, bands), loop: undefined },
        throughout: pairOf((side) => outcomes[side].length === 1),
        says: JSON.stringify(SIDES.map((side) => outcomes[side].length === 1 && outcomes[side][0])),
        examples: cells.slice(0, MAX_CELLS_TRIED).map(({ region }) => factsAt(table.columns, lowestIn(region), plain)),
      };
    });
    return { groups: described, isComplete };
  }

  /** The paths of the output's values that are in the group. */
  pathsIn(group: Group, runs: Pair<Run>): string[] {
    return this.#finders[0].pathsIn(
      group,
      this.#sides.map((side) => runs[side]),
    );
  }

  describe(group: Group): { when: string; words: string } {
    return this.#finders[0].describe(group);
  }

  inside(group: Group): Term {
    return this.#finders[0].formulas.inside(group, ANYONE);
  }

  /** Holds where the output changes for a case or an item that is in none of the groups. */
  outside(groups: readonly Group[]): Term {
    if (groups.length === 0) return TRUE;
    const { programs, search } = this.#versions;
    const isOfCase = this.#sides.length === 2 && !programs.after.dependencies.listOf(this.#name);
    const [a, b] = SIDES.map((side) => isOfCase && this.#encodings[side].settled(this.#name).value);
    const law = a && b ? differenceAmongMembers(a, b, [...search.space.inputs.values()]) : TRUE;
    return and(law, this.#finders[0].formulas.outside(groups, CHANGES));
  }

  /** If the output is a flat table: an example of one of its groups that `isNew`. */
  nextInTable(isNew: (facts: JsonObject) => boolean): JsonObject | 'all are listed' | undefined {
    const open = this.#table?.groups.filter((group) => !this.#taken.has(group)) ?? [];
    // A cell whose example is refused may hold other facts that are not, which only the solver can tell.
    if (this.#table?.isComplete && open.length === 0) return 'all are listed';
    return open.flatMap(({ examples = [] }) => examples).find(isNew);
  }

  /** The group of the flat table that holds these facts. It counts as listed from then on. */
  takeFromTable(facts: JsonObject): ChangeGroup | undefined {
    const runs = this.#table && this.#versions.replay(facts);
    const found = runs && this.#table?.groups.find(({ group }) => this.pathsIn(group, runs).length > 0);
    if (found) this.#taken.add(found);
    return found;
  }

  /** Whether the output is for the items of a list that rules build, and that may itself fail, in the one version. */
  get #mayLackItems(): boolean {
    const { dependencies, variables } = this.#versions.programs[this.#sides[0] as Side];
    let list = this.#sides.length === 1 ? dependencies.listOf(this.#name) : undefined;
    while (list && !variables.has(list.holder)) list = list.parent;
    return !!list;
  }

  /** The group around a value that changes. Where it can, it holds only those who change in the same way. */
  async around(
    facts: JsonObject,
    pair: ValuePair,
    isNew: (facts: JsonObject) => boolean,
  ): Promise<ChangeGroup | undefined> {
    const { spellings, solver } = this.#versions.context;
    const held = this.#sides.map((side) => pair[side]);
    if (held.some((each) => typeof each === 'string') || this.#mayLackItems || this.#isTooHard) return undefined;
    const values = held as SettledValue[];
    const types = values.map(({ target }) => target.variable.type) as [Type, Type?];
    const hasFew = types.every((type) => type && choicesOf(type));
    const isMoved =
      !hasFew &&
      isOrdered(types[0]) &&
      types[0].kind === types[1]?.kind &&
      values.every(({ settlement }) => settlement.status === 'decided');
    const direction = isMoved ? directionOf(values) : undefined;
    const alike = together(
      CHANGES,
      ...values.map((value, at) => (hasFew ? sameOutcome(at, value, spellings) : sameStatus(at, value))),
      ...(direction ? [goes(direction)] : []),
    );
    for (const [place, finder] of this.#finders.entries()) {
      for (const trait of this.#count < MAX_EXACT ? [alike, CHANGES] : [CHANGES]) {
        const seconds = solver.secondsLeft / (this.#finders.length - place);
        const found = await solver.limitedTo(seconds, () => finder.groupAround(facts, pair.path, trait, isNew));
        if (!found) continue;
        this.#count++;
        const { group } = found;
        const throughout = { before: true, after: true };
        for (const [at, value] of values.entries())
          throughout[this.#sides[at] as Side] =
            (hasFew && trait === alike) || (await finder.holdsThroughout(group, sameOutcome(at, value, spellings)));
        const own = trait === alike ? direction : undefined;
        const says = JSON.stringify([own, SIDES.map((side) => throughout[side] && heldKey(pair[side]))]);
        return {
          group,
          throughout,
          says,
          ...(own && { direction: own }),
          ...(found.facts !== facts && found),
          ...(this.outlined[0] && { examples: this.#inOtherCells(group, found.facts) }),
        };
      }
    }
    this.#isTooHard = solver.isOutOfTime;
    return undefined;
  }

  /** The same facts in each changed cell of the outlined tables, as far as the group holds them. */
  #inOtherCells(group: Group, example: JsonObject): JsonObject[] {
    const moved = this.outlined.flatMap(([, { columns, cells }]) =>
      cells.map(({ region }) => factsAt(columns, lowestIn(region), example)),
    );
    return moved.filter((facts) => {
      const runs = this.#versions.replay(facts);
      return runs && this.pathsIn(group, runs).length > 0;
    });
  }

  /** A few groups that hold just those for whom the variable changes. The example is one of them. */
  async exactly(example: JsonObject): Promise<Group[] | undefined> {
    const versions = this.#versions;
    const inTable = this.#table?.groups.map(({ group }) => group);
    if (inTable) return this.#table?.isComplete && inTable.length <= MAX_IN_A_SENTENCE ? inTable : undefined;
    const groups: Group[] = [];
    const unlistedIn = (facts: JsonObject) => {
      const runs = versions.admits(facts) && versions.replay(facts);
      const listed = runs ? groups.flatMap((group) => this.pathsIn(group, runs)) : [];
      const pairs = runs ? pairedValues(runs, this.#name, (run) => run.valuesOf(this.#name)) : [];
      return pairs.find((pair) => isChanged(pair) && !listed.includes(pair.path))?.path;
    };
    for (let [facts, tries] = [example, 0]; groups.length < MAX_IN_A_SENTENCE && tries < MAX_LISTED; tries++) {
      const path = unlistedIn(facts);
      let found: Group | undefined;
      for (const finder of path ? this.#finders : [])
        found ??= (await finder.groupAround(facts, path as string, CHANGES, () => false))?.group;
      if (!found || found.bounds) return undefined;
      for (const earlier of groups.splice(0)) {
        const both: Group | undefined = merged(earlier, found);
        if (both) found = both;
        else if (!(await this.#isWithin(earlier, found))) groups.push(earlier);
      }
      groups.push(found);
      const confirms = (tried: JsonObject) => !!unlistedIn(tried);
      const next = await versions.search.find(() => this.outside(groups), { confirms, isShown: true });
      if (next.is === 'inconclusive') return undefined;
      if (next.is === 'impossible') return groups;
      facts = versions.simplifier.simplify(next.facts, (tried) => (confirms(tried) ? 0 : undefined));
    }
    return undefined;
  }

  async #isWithin(inner: Group, outer: Group): Promise<boolean> {
    return hasNarrowerTests(inner, outer) || !!(await this.#finders.at(-1)?.isWithin(inner, outer));
  }

  /** One group for the two, if the later holds the earlier, or if they are neighbours of which the same is said. */
  async united(earlier: ChangeGroup, later: ChangeGroup, mayBeInside: boolean): Promise<ChangeGroup | undefined> {
    const group = earlier.says === later.says && merged(earlier.group, later.group);
    if (group) return { ...later, group };
    if (!mayBeInside || this.#table) return undefined;
    return (await this.#isWithin(earlier.group, later.group)) ? later : undefined;
  }
}
