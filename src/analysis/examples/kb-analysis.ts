import { Program } from '../../engine/evaluation/program.ts';
import type { Run, SettledValue } from '../../engine/evaluation/run.ts';
import { withoutAssumptions } from '../../engine/facts/assumed.ts';
import { definition } from '../../kb/build-expressions.ts';
import { ensuresOf } from '../../kb/ensures.ts';
import { FactError } from '../../kb/errors.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { CompiledKb, Formula, Rule } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { cached } from '../../util/cache.ts';
import { orError, unlessThrown } from '../../util/catching.ts';
import { Encoding } from '../encoding/encoding.ts';
import { type EncodingScope, TooLarge } from '../encoding/expressions.ts';
import { hasValue, termsIn } from '../encoding/symbolic.ts';
import type { BandPoint } from '../flat/boxes.ts';
import { FlatTable } from '../flat/flat-table.ts';
import { plainFacts } from '../plain-values.ts';
import { shortLists } from '../solver/solver.ts';
import { partsOfAll, type Term, TRUE } from '../solver/terms.ts';
import { type AnalysisContext, outputsOf } from './context.ts';
import { completeFacts, type FactSpace, meetingRequirements } from './fact-space.ts';
import { pinned } from './pinned.ts';
import { countBroken, replay } from './replay.ts';
import { type ExampleCriteria, type FoundExample, Search, type SearchResult } from './search.ts';
import { Simplifier } from './simplify.ts';
import { forItem, whenClause } from './words.ts';

/** Whether a run shows what is sought. It must also answer for facts of which some are unknown. */
export type RunTest = (run: Run) => boolean;

/** The same for one value of a variable: that of the whole case, or that of one item. */
export type ValueTest = (value: SettledValue, run: Run) => boolean;

export const forSome =
  (variable: string, test: ValueTest): RunTest =>
  (run) =>
    run.valuesOf(variable).some((value) => test(value, run));

/** What is sought, for an encoding of the rules over some space of facts. */
export type Claim = (encoding: Encoding, space: FactSpace) => Term;

export interface Example {
  facts: JsonObject;
  run: Run;
  /** Only the facts that matter. */
  decisive: JsonObject;
  /** The decisive facts in words: "when Age is 18". */
  when: string;
}

export interface ValueExample extends Example {
  value: SettledValue;
  /** " for item 2 of Claimed items", or nothing for a variable of the whole case. */
  forItem: string;
}

/** Each `ensure` as a variable, and every variable as an output, so that one run of the engine settles them all. */
export function withAllAsOutputs(kb: CompiledKb, ensures: readonly Formula[]): CompiledKb {
  const definitions = ensures.map(({ name, body, parameters: _, ...described }) =>
    definition(name, name, body, described),
  );
  const added = ensures.map(({ name, title }) => ({ name, label: title, type: { kind: 'boolean' } as const }));
  return {
    ...kb,
    variables: [...kb.variables, ...added].map((variable) => ({ ...variable, output: true })),
    rules: [...kb.rules, ...definitions],
  };
}

/** One knowledge base over all complete facts: its encoding, its flat tables, and the search for examples. */
export class KbAnalysis {
  readonly kb: CompiledKb;
  readonly context: AnalysisContext;
  readonly outputs: string[];
  readonly ensures: Formula[];
  readonly program: Program;
  encoding: Encoding;
  readonly search: Search;
  readonly simplifier: Simplifier;
  /** Each variable after those that it reads. */
  readonly inOrder: string[];
  readonly #tables = new Map<string, FlatTable | undefined>();
  readonly #inCycles: Set<string>;
  readonly #forFewItems = new Map<string, { search: Search; encoding: Encoding }>();
  /** The facts that an example has where it has no need of others. */
  plain: JsonObject;

  constructor(kb: CompiledKb, context: AnalysisContext, listeners: Pick<EncodingScope, 'onOrdering'> = {}) {
    this.kb = kb;
    this.context = context;
    this.outputs = outputsOf(kb);
    this.ensures = ensuresOf(kb);
    // A fact that is dropped to see whether it matters must be unknown.
    this.program = new Program(withAllAsOutputs(withoutAssumptions(kb), this.ensures));
    const space = completeFacts(kb.inputs, context);
    this.encoding = new Encoding(this.program, space.inputs, context.spellings, listeners);
    this.search = new Search(
      context.solver,
      space,
      context.items,
      meetingRequirements(this.program, context.spellings),
    );
    this.simplifier = new Simplifier(kb.inputs, [kb], context.today);
    this.plain = plainFacts(kb.inputs, context.today);
    const names = kb.variables.map(({ name }) => name);
    const stages = this.program.dependencies.stages(names, (name) => this.program.variables.has(name));
    this.inOrder = stages.flatMap(({ variables }) => variables);
    this.#inCycles = new Set(stages.flatMap(({ variables, circular }) => (circular ? variables : [])));
  }

  /** Drops the formulas, so that they are built again with all the lemmas that have been added since. */
  encodeAfresh(): void {
    this.encoding = this.encoding.over(this.search.space.inputs);
    this.#forFewItems.clear();
    for (const [name, table] of this.#tables) if (!table) this.#tables.delete(name);
  }

  labelOf(variable: string): string {
    return labelOf(this.program.variable(variable).variable);
  }

  rulesFor(variable: string): Rule[] {
    return this.program.dependencies.rulesFor.get(variable) ?? [];
  }

  /**
   * The result is cached, so call it only after the lemmas about everything that the variable reads have been added.
   */
  tableFor(variable: string): FlatTable | undefined {
    if (this.#inCycles.has(variable)) return undefined;
    const isSure = (name: string) => orError(TooLarge, () => hasValue(this.encoding.settled(name).value)) === TRUE;
    return cached(this.#tables, variable, () => FlatTable.of(this.program, variable, isSure));
  }

  factsAt(table: FlatTable, point: BandPoint, others = this.plain): JsonObject {
    return table.factsAt(point, others, this.context.today);
  }

  /** Whether the facts fit their types and break no `require`. */
  accepts(facts: JsonObject): boolean {
    return !!unlessThrown(FactError, () => this.program.facts.read(facts, undefined));
  }

  holdsFor(facts: JsonObject, shows: RunTest): boolean {
    const run = replay(this.program, facts);
    return !!run && shows(run);
  }

  /**
   * Looks only among lists of up to this many items, for which the formulas of blocks are far smaller. The inputs that
   * are `fixed` keep their plain values.
   */
  async findAmongFew(
    items: number,
    claim: Claim,
    criteria: ExampleCriteria,
    fixed: string[][] = [],
  ): Promise<FoundExample | undefined> {
    const { kb, context } = this;
    if (items >= context.items) return undefined;
    const { search, encoding } = cached(this.#forFewItems, `${items} ${fixed}`, () => {
      const space = pinned(completeFacts(kb.inputs, { ...context, items }), this.plain, fixed, context.spellings);
      return { search: this.search.within(space), encoding: this.encoding.over(space.inputs) };
    });
    const result = await search.find(() => claim(encoding, search.space), { ...criteria, isQuick: true });
    return result.is === 'found' ? result : undefined;
  }

  /** Like `search.find`, but most rules for items show what they do on one item. */
  async findSmallFirst(claim: Claim, criteria: ExampleCriteria): Promise<SearchResult> {
    const { search, encoding } = this;
    const short = this.kb.blocks && (await this.findAmongFew(1, claim, criteria));
    return short ?? search.find(() => claim(encoding, search.space), criteria);
  }

  /** Finds an example that is to be shown. */
  findToShow(encode: () => Term, shows: RunTest, watch: Term[] = []): Promise<SearchResult> {
    return this.search.find(encode, { confirms: (facts) => this.holdsFor(facts, shows), isShown: true, watch });
  }

  /** The same. A question that is too hard for lists of several items may still have an example with just one. */
  async findFault(claim: Claim, shows: RunTest): Promise<SearchResult> {
    const result = await this.findToShow(() => claim(this.encoding, this.search.space), shows);
    if (result.is !== 'inconclusive' || result.bounded !== undefined || !this.#hasLists) return result;
    const confirms = (facts: JsonObject) => this.holdsFor(facts, shows);
    // An age is far easier to solve for when the day on which it is counted is known.
    const dates = this.kb.inputs.flatMap(({ name, type }) => (type.kind === 'date' ? [[name]] : []));
    const onPlainDates = dates.length > 0 ? await this.findAmongFew(1, claim, { confirms }, dates) : undefined;
    return onPlainDates ?? (await this.findAmongFew(1, claim, { confirms })) ?? result;
  }

  get #hasLists(): boolean {
    return shortLists(partsOfAll([...this.search.space.inputs.values()].flatMap(termsIn))) !== TRUE;
  }

  #judging(test: RunTest) {
    return (tried: JsonObject) => {
      const run = replay(this.program, tried);
      return run && test(run) ? countBroken(run) : undefined;
    };
  }

  #described(facts: JsonObject, run: Run, still: RunTest): Example {
    const decisive = this.simplifier.decisive(facts, this.#judging(still));
    return { facts, run, decisive, when: whenClause(this.kb.inputs, decisive) };
  }

  /** Simplifies facts as far as they still pass `shows`. The decisive ones are the fewest that pass it. */
  example(found: JsonObject, shows: RunTest): Example {
    const facts = this.simplifier.simplify(found, this.#judging(shows));
    return this.#described(facts, replay(this.program, facts) as Run, shows);
  }

  /** The same for one value of a variable. The decisive facts are the fewest with which that value passes `still`. */
  exampleOf(variable: string, found: JsonObject, shows: ValueTest, still = shows): ValueExample {
    const facts = this.simplifier.simplify(found, this.#judging(forSome(variable, shows)));
    const run = replay(this.program, facts) as Run;
    const value = run.valuesOf(variable).find((each) => shows(each, run)) as SettledValue;
    const stillThere = forSome(variable, (other, fewer) => other.path === value.path && still(other, fewer));
    return { ...this.#described(facts, run, stillThere), value, forItem: forItem(this.kb, value.item) };
  }
}
