import type { Run } from '../../engine/evaluation/run.ts';
import { concludedBy } from '../../kb/expressions.ts';
import { type JsonObject, writeJson } from '../../kb/json.ts';
import type { Rule } from '../../kb/model.ts';
import { isCompound } from '../../kb/types.ts';
import { type RuntimeValue, toJson } from '../../kb/values.ts';
import { variablesAffectedBy, variablesTouchedBy, withDependencies } from '../encoding/dependents.ts';
import { Encoding } from '../encoding/encoding.ts';
import { symOf } from '../encoding/symbolic.ts';
import { completeFacts, type FactSpace } from '../examples/fact-space.ts';
import { pinned } from '../examples/pinned.ts';
import { citedIn, hasFired, valuesKey } from '../examples/replay.ts';
import type { InconclusiveReason, SearchResult } from '../examples/search.ts';
import type { BandPoint } from '../flat/boxes.ts';
import type { FlatTable } from '../flat/flat-table.ts';
import { and, anyOf, FALSE, or, type Term } from '../solver/terms.ts';
import type { VerificationRun } from './verification-run.ts';

/** How many cases are tried in the engine before the solver is asked. */
const TRIES = { firing: 40, helpful: 6, others: 200 };
/** A row is compared with up to this many values that could take its place. */
const MAX_REPLACEMENTS = 8;

type Values = [variable: string, value: RuntimeValue][];

/** Where a row changes the value of its own table. */
interface Place {
  table: FlatTable;
  point: BandPoint;
}

/** The result of a row, and one that would take its place. Rows with the same results share the key. */
interface Swap {
  key: string;
  outcomes: [Values, Values];
}

/** Says whether leaving a rule out can change a result. It tries tables, then the engine, and then the solver. */
export class RuleEffects {
  readonly #verification: VerificationRun;
  /** The outputs, and what an `ensure` reads. */
  readonly #results: string[];
  readonly #needed: Set<string>;
  /** Facts with which some rule changed a result, the latest first. They usually suit its neighbours too. */
  #helpful: JsonObject[] = [];
  /** For two values of a variable: whether it is proved that no result tells them apart. */
  readonly #areAlike = new Map<string, boolean>();

  constructor(verification: VerificationRun) {
    const { program, outputs, ensures } = verification;
    const ensured = program.dependencies.readBy(ensures.map(({ body }) => body));
    this.#verification = verification;
    this.#results = [...new Set([...outputs, ...[...ensured].filter((name) => program.variables.has(name))])];
    this.#needed = withDependencies(program, this.#results);
  }

  #touchedBy(rule: Rule): string[] {
    return [...variablesTouchedBy(this.#verification.program, [rule])];
  }

  /** Lists and records can count as one value and still be told apart, by their items or by a part that has not failed. */
  #touchesOnlySimpleValues(rule: Rule): boolean {
    const { program } = this.#verification;
    return this.#touchedBy(rule).every((name) => !isCompound(program.variable(name).variable.type));
  }

  /** Whether any result depends on a variable that the rule bears on. */
  isNeeded(rule: Rule): boolean {
    return this.#touchedBy(rule).some((name) => this.#needed.has(name));
  }

  /** Taking part in a conflict counts as a difference: such a rule needs correcting, and is not harmless. */
  #changes(rule: Rule, names: readonly string[], facts: JsonObject, known?: Run): boolean {
    const { trials } = this.#verification;
    const run = known ?? trials.run(facts);
    const without = run && trials.run(facts, rule);
    if (!run || !without) return false;
    const isInConflict = (name: string) =>
      run
        .valuesOf(name)
        .some(({ settlement }) => settlement.status === 'conflict' && citedIn(settlement).includes(rule));
    return (
      concludedBy([rule]).some((name) => this.#needed.has(name) && isInConflict(name)) ||
      names.some((name) => valuesKey(run, name) !== valuesKey(without, name))
    );
  }

  /** The same as a question to the solver. */
  #findChange(rule: Rule, names: readonly string[]): Promise<SearchResult> {
    const claim = (encoding: Encoding) => {
      const [whole, without] = encoding.withAndWithout(rule);
      const isInConflict = encoding.someClaim(rule, ({ definite }, { conflict }, name) =>
        this.#needed.has(name) ? and(definite, conflict) : FALSE,
      );
      return or(anyOf(names.map((name) => whole.differsFrom(without, name))), isInConflict);
    };
    return this.#verification.findSmallFirst(claim, { confirms: (facts) => this.#changes(rule, names, facts) });
  }

  #noteHelpful(facts: JsonObject): true {
    this.#helpful = [facts, ...this.#helpful.filter((each) => each !== facts)].slice(0, TRIES.helpful);
    return true;
  }

  /** `laidOver` puts the facts that make the rule apply into another case. */
  #showsAmongOthers(rule: Rule, laidOver: (others: JsonObject) => JsonObject): boolean {
    const tried = this.#verification.trials.all.slice(0, TRIES.others).map(({ facts }) => facts);
    const others = [...new Set([...this.#helpful, ...tried])].find((each) =>
      this.#changes(rule, this.#results, laidOver(each)),
    );
    return !!others && this.#noteHelpful(others);
  }

  /** Tries these facts, and then those of them that the rule's conditions depend on, among the facts of other cases. */
  #showsAround(rule: Rule, facts: JsonObject): boolean {
    const { program } = this.#verification;
    const { dependencies } = program;
    const list = dependencies.blocks.of(rule)?.chain[0]?.itemList.holder;
    const tested = withDependencies(program, [...dependencies.readBy(rule.conditions), ...(list ? [list] : [])]);
    const own = Object.fromEntries(Object.entries(facts).filter(([name]) => tested.has(name)));
    return (
      this.#changes(rule, this.#results, facts) || this.#showsAmongOthers(rule, (others) => ({ ...others, ...own }))
    );
  }

  /** Looks for a case in which the change spreads further, until it reaches a result. */
  #showsByClimbing(rule: Rule, start: JsonObject): boolean {
    const { program, trials } = this.#verification;
    const affected = [...variablesAffectedBy(program, [rule])];
    const found = trials.climb(start, (facts) => {
      const run = trials.run(facts);
      const without = run && hasFired(run, rule) && trials.run(facts, rule);
      if (!run || !without) return -1;
      const changed = affected.filter((name) => valuesKey(run, name) !== valuesKey(without, name));
      return changed.some((name) => this.#results.includes(name)) ? Infinity : changed.length;
    });
    return !!found && trials.add(found) && this.#noteHelpful(found);
  }

  /** Holds where a result tells two outcomes of a table apart. The table itself is not encoded. */
  #tellsApart({ inputs }: FactSpace, outcomes: [Values, Values]): Term {
    const { program, context } = this.#verification;
    const [a, b] = outcomes.map((values) => {
      const fixed = values.map(([name, value]) => [name, symOf(value, context.spellings)] as const);
      return new Encoding(program, new Map([...inputs, ...fixed]), context.spellings);
    }) as [Encoding, Encoding];
    const others = this.#results.filter((name) => !outcomes[0].some(([fixed]) => fixed === name));
    return anyOf(others.map((name) => a.differsFrom(b, name)));
  }

  #swapsOf(rule: Rule, table: FlatTable): Swap[] | undefined {
    const [name = '', other] = this.#touchedBy(rule);
    if (other !== undefined || rule.block || this.#results.includes(name)) return undefined;
    const values = this.#touchesOnlySimpleValues(rule) && table.valuesAround(rule);
    if (!values || values.instead.length > MAX_REPLACEMENTS) return undefined;
    return values.instead.map((instead) => ({
      key: writeJson([name, toJson(values.own), toJson(instead)]),
      outcomes: [[[name, values.own]], [[name, instead]]],
    }));
  }

  /** With the keys fixed as at this point, the table is one value with the row and another without it. */
  async #showsAtPoint(rule: Rule, { table, point }: Place): Promise<boolean> {
    const { kb, search, trials, context } = this.#verification;
    const facts = this.#verification.factsAt(table, point);
    const runs = [trials.run(facts), trials.run(facts, rule)];
    if (rule.block || runs.includes(undefined) || !this.#touchesOnlySimpleValues(rule)) return false;
    const outcomes = runs.map((run) => this.#touchedBy(rule).map((name) => [name, run?.settlementOf(name).value]));
    const space = pinned(completeFacts(kb.inputs, { ...context, items: 1 }), facts, table.tested, context.spellings);
    const result = await search.within(space).find(() => this.#tellsApart(space, outcomes as [Values, Values]), {
      confirms: (found) => this.#changes(rule, this.#results, found),
      isQuick: true,
    });
    return result.is === 'found' && this.#noteHelpful(result.facts);
  }

  async #isAlike({ key, outcomes }: Swap): Promise<boolean> {
    const { search } = this.#verification;
    if (!this.#areAlike.has(key)) {
      const result = await search.find(() => this.#tellsApart(search.space, outcomes), { confirms: () => true });
      if (result.is !== 'inconclusive') this.#areAlike.set(key, result.is === 'impossible');
    }
    return !!this.#areAlike.get(key);
  }

  /** `applying` gives facts for which the rule applies. */
  async matters(rule: Rule, applying: () => JsonObject): Promise<boolean | InconclusiveReason> {
    const verification = this.#verification;
    const names = concludedBy([rule]);
    const tables = verification.tablesOf(rule);
    const points = tables.map((table) => table?.matters(rule));
    if (points.every((point) => point === 'never') && this.#touchedBy(rule).length === names.length) return false;
    const places = points.flatMap((point, at) => {
      const table = tables[at];
      return table && point && point !== 'never' && verification.isReal(table, point) ? { table, point, at } : [];
    });
    if (places.some(({ at }) => this.#results.includes(names[at] as string))) return true;
    const swaps = tables[0] && this.#swapsOf(rule, tables[0]);
    if (swaps?.every(({ key }) => this.#areAlike.get(key))) return false;

    if (
      places.some(({ table, point }) =>
        this.#showsAmongOthers(rule, (others) => verification.factsAt(table, point, others)),
      )
    )
      return true;
    const firings = verification.trials.firing(rule).slice(0, TRIES.firing);
    const shown = firings.find(({ facts, run }) => this.#changes(rule, this.#results, facts, run));
    if (shown) return this.#noteHelpful(shown.facts);
    if (places.length === 0 && this.#showsAround(rule, applying())) return true;
    if (this.#showsByClimbing(rule, applying())) return true;

    for (const place of places) if (await this.#showsAtPoint(rule, place)) return true;
    let isAlike = !!swaps;
    for (const swap of swaps ?? []) isAlike &&= await this.#isAlike(swap);
    return isAlike ? false : this.#mattersForSolver(rule);
  }

  async #mattersForSolver(rule: Rule): Promise<boolean | InconclusiveReason> {
    const { trials } = this.#verification;
    const touched = this.#touchedBy(rule);
    // A rule that never changes its own variables changes nothing after them, and that is a far smaller question.
    const isNearer = this.#touchesOnlySimpleValues(rule) && !touched.some((name) => this.#results.includes(name));
    const near = isNearer ? await this.#findChange(rule, touched) : undefined;
    if (near?.is === 'impossible') return false;
    if (near?.is === 'found' && this.#showsAround(rule, near.facts)) return true;
    const result = await this.#findChange(rule, this.#results);
    if (result.is === 'impossible') return false;
    if (result.is === 'inconclusive') return near?.is === 'inconclusive' && near.bounded !== undefined ? near : result;
    trials.add(result.facts);
    return this.#noteHelpful(result.facts);
  }
}
