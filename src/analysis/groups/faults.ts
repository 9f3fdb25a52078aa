/** The groups of cases that have a gap or a conflict. */
import type { Run, SettledValue } from '../../engine/evaluation/run.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { Rule } from '../../kb/model.ts';
import { constantOf } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import { unlessThrown } from '../../util/catching.ts';
import { forSome, type KbAnalysis, type ValueExample, type ValueTest } from '../examples/kb-analysis.ts';
import { citedIn, replay } from '../examples/replay.ts';
import { boxOf, lowestIn, narrowed, OutOfSteps, type Region, touches, uncovered } from '../flat/boxes.ts';
import type { FlatTable } from '../flat/flat-table.ts';
import { allOf, anyOf, not } from '../solver/terms.ts';
import type { Aspect } from './aspect.ts';
import { aspectOfColumn, regionOf, widened } from './flat-groups.ts';
import type { Group } from './group.ts';
import { GroupFinder } from './group-finder.ts';
import { Sample } from './samples.ts';
import { TimeForGroups } from './time.ts';
import { type Trait, together } from './trait.ts';

/** One case that has a fault, and the group around it if a short one was proved. */
export interface FaultGroup {
  example: ValueExample;
  /** In the rule language, and in words that end a sentence. */
  group?: { when: string; words: string };
}

const MAX_GROUPS = 5;
/** For all the findings of one verification, which has faults to find first. */
const SECONDS = 6;
const STEPS = 1_000_000;
const times = new WeakMap<KbAnalysis, TimeForGroups>();

/** These rules all apply, and with none of them no rule does. What is said of an example's rules then holds for its group. */
const citing = (rules: readonly Rule[]): Trait => ({
  isIn([value]) {
    const cited = citedIn(value?.settlement);
    return rules.length > 0 ? rules.every((rule) => cited.includes(rule)) : cited.length === 0;
  },
  term([settled]) {
    const fires = (rule?: Rule) =>
      anyOf(settled?.claims.flatMap((claim) => (rule && claim.rule !== rule ? [] : claim.fires)) ?? []);
    return rules.length > 0 ? allOf(rules.map(fires)) : not(fires());
  },
});

class FaultGroups {
  readonly #analysis: KbAnalysis;
  readonly #variable: string;
  readonly #fault: Trait;
  readonly #finder: GroupFinder;
  readonly #table: FlatTable | undefined;
  readonly #columns: Aspect[];
  readonly #groups: Group[] = [];
  /** Those of the groups that were found without the solver. */
  readonly #inTable: Region[] = [];

  constructor(analysis: KbAnalysis, variable: string, fault: Trait, suspects: readonly Rule[]) {
    const { encoding, search, program, context } = analysis;
    this.#analysis = analysis;
    this.#variable = variable;
    this.#fault = fault;
    this.#table = program.variable(variable).list ? undefined : analysis.tableFor(variable);
    this.#columns = this.#table?.columns.map((column) => aspectOfColumn(column)) ?? [];
    this.#finder = new GroupFinder({
      variable,
      encodings: [encoding],
      search,
      items: context.items,
      mayName: () => true,
      isSuspect: (rule) => suspects.includes(rule),
      replay(facts) {
        const run = replay(program, facts);
        return run && [run];
      },
    });
  }

  #hasFault: ValueTest = (value, run) => this.#fault.isIn([value], run);

  #isListed = ({ path }: SettledValue, run: Run): boolean =>
    this.#groups.some((group) => this.#finder.pathsIn(group, [run]).includes(path));

  #isNew: ValueTest = (value, run) => this.#hasFault(value, run) && !this.#isListed(value, run);

  /** Rows of written-out values are in conflict wherever they all apply, and a gap reaches as far as the nearest rows. */
  #regionInTable({ facts, run, value }: ValueExample): Region | undefined {
    const table = this.#table;
    const cited = citedIn(value.settlement);
    if (!table) return undefined;
    if (value.settlement.status === 'conflict')
      return table.canFail ? undefined : table.regionsOf(cited).reduce((a, b) => narrowed(a, boxOf(b)));
    const [point] = new Sample(facts, [run], this.#variable).pointsFor(undefined);
    const start = this.#columns.map((column) => point?.bandOf(column) ?? -1).map((band) => [band, band + 1]);
    const rows = table.regionsOf();
    const rowsIn = (region: Region) => rows.filter((row) => touches(row, boxOf(region)));
    const isHole = cited.length === 0 && start.every(([band]) => band !== -1) && rowsIn(start).length === 0;
    return isHole ? widened(table.columns, start, rowsIn) : undefined;
  }

  async #groupAround(example: ValueExample): Promise<{ group: Group; facts: JsonObject } | undefined> {
    const { facts, value } = example;
    const region = this.#regionInTable(example);
    if (region) this.#inTable.push(region);
    if (region) return { group: { region: regionOf(this.#columns, region), loop: undefined }, facts };
    const trait = together(this.#fault, citing(citedIn(value.settlement)));
    return this.#finder.groupAround(facts, value.path, trait, () => false);
  }

  /** Facts with the fault that are in none of the groups. */
  async #next({ value }: ValueExample): Promise<JsonObject | undefined> {
    const analysis = this.#analysis;
    const table = this.#table;
    const confirms = (facts: JsonObject) => analysis.holdsFor(facts, forSome(this.#variable, this.#isNew));
    if (table && this.#inTable.length === this.#groups.length) {
      if (value.settlement.status === 'conflict') return undefined;
      const taken = [...table.regionsOf(), ...this.#inTable].map(boxOf);
      const whole = table.columns.map(({ all }) => all);
      const hole = unlessThrown(OutOfSteps, () => uncovered(whole, taken, STEPS).next().value as Region | undefined);
      const facts = hole && analysis.factsAt(table, lowestIn(hole));
      if (!facts || confirms(facts)) return facts;
    }
    const claim = () => this.#finder.formulas.outside(this.#groups, this.#fault);
    const result = await analysis.search.find(claim, { confirms, isShown: true, isQuick: true });
    return result.is === 'found' ? result.facts : undefined;
  }

  async around(examples: readonly ValueExample[]): Promise<FaultGroup[]> {
    const analysis = this.#analysis;
    const time = cached(times, analysis, () => new TimeForGroups(analysis.context.solver, SECONDS));
    const [found, waiting] = [[] as FaultGroup[], [...examples]];
    for (let example = waiting.shift(); example && found.length < MAX_GROUPS; example = waiting.shift()) {
      const current = example;
      if (!this.#isListed(example.value, example.run)) {
        const { group } = (await time.spend(() => this.#groupAround(current))) ?? {};
        if (group) this.#groups.push(group);
        found.push({ example, ...(group && { group: this.#finder.describe(group) }) });
      }
      const isOpen = waiting.length === 0 && found.length === this.#groups.length && found.length < MAX_GROUPS;
      const facts = isOpen && (await time.spend(() => this.#next(current)));
      if (facts) waiting.push(analysis.exampleOf(this.#variable, facts, this.#isNew, this.#hasFault));
    }
    return found.filter(({ example, group }) => group || !this.#isListed(example.value, example.run));
  }
}

/** Widens the examples of a gap, and looks for the cases that those groups leave out. */
export const groupsWithGap = (analysis: KbAnalysis, variable: string, gap: Trait, examples: readonly ValueExample[]) =>
  new FaultGroups(analysis, variable, gap, []).around(examples);

/** The same for the rules that are in conflict in an example. */
export function groupsWithConflict(
  analysis: KbAnalysis,
  variable: string,
  example: ValueExample,
): Promise<FaultGroup[]> {
  const rules = citedIn(example.value.settlement);
  const conflict: Trait = {
    isIn: ([value]) => value?.settlement.status === 'conflict',
    term: (settled) => anyOf(settled.map((each) => each.conflict)),
  };
  return new FaultGroups(analysis, variable, together(conflict, citing(rules)), rules).around([example]);
}

/** A sentence, given its start and its end, about the group or else about the example. */
export const sentenceAbout = ({ example, group }: FaultGroup, start: string, end = ''): string =>
  group
    ? `${start} ${group.words}${end}.`
    : `For example, ${start.replace(/^(The|No) /, (word) => word.toLowerCase())}${example.forItem} ${example.when}${end}.`;

/** For a finding: the `when` of the first group, and the `others`. */
export function fieldsFor([first, ...rest]: readonly FaultGroup[]) {
  const others = rest.map(({ example: { facts, value, forItem, when }, group }) => ({
    facts,
    message: group ? `Also ${group.words}.` : `Also, for example,${forItem} ${when}.`,
    ...(group && { when: group.when }),
    ...(value.item && !value.item.group.gap && { path: value.path }),
  }));
  return { ...(first?.group && { when: first.group.when }), ...(others.length > 0 && { others }) };
}

/** What the rules give is said of the whole group only if each gives a value that is written out. */
export function conflictInWords(first: FaultGroup, label: string, says: string): string {
  const { value, forItem, when } = first.example;
  const { name } = value.target.variable;
  const isFixed = value.settlement.cited.every(({ rule }) =>
    rule.conclusions.every((each) => each.variable !== name || constantOf(each.value) !== undefined),
  );
  const end = isFixed || !first.group ? `: ${says}` : `. For example,${forItem} ${when}, ${says}`;
  return sentenceAbout(first, `The rules disagree about ${label}`, end);
}
