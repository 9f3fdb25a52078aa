import { Program } from '../../engine/evaluation/program.ts';
import type { Run } from '../../engine/evaluation/run.ts';
import { definition } from '../../kb/build-expressions.ts';
import { ensuresOf } from '../../kb/ensures.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { CompiledKb, Formula, Rule } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { cached } from '../../util/cache.ts';
import { orError } from '../../util/catching.ts';
import { Encoding } from '../encoding/encoding.ts';
import { type EncodingScope, TooLarge } from '../encoding/expressions.ts';
import { hasValue } from '../encoding/symbolic.ts';
import type { BandPoint } from '../flat/boxes.ts';
import { FlatTable } from '../flat/flat-table.ts';
import { plainFacts } from '../plain-values.ts';
import { type Term, TRUE } from '../solver/terms.ts';
import { type AnalysisContext, outputsOf } from './context.ts';
import { completeFacts } from './fact-space.ts';
import { countBroken, replay } from './replay.ts';
import { Search, type SearchResult } from './search.ts';
import { Simplifier } from './simplify.ts';
import { whenClause } from './words.ts';

/** Whether a run shows what is sought. It must also answer for facts of which some are unknown. */
export type RunTest = (run: Run) => boolean;

export interface Example {
  facts: JsonObject;
  run: Run;
  /** Only the facts that matter. */
  decisive: JsonObject;
  /** The decisive facts in words: "when Age is 18". */
  when: string;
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
  readonly encoding: Encoding;
  readonly search: Search;
  readonly simplifier: Simplifier;
  /** Each variable after those that it reads. */
  readonly inOrder: string[];
  readonly #tables = new Map<string, FlatTable | undefined>();
  readonly #plain: JsonObject;

  constructor(kb: CompiledKb, context: AnalysisContext, listeners: Pick<EncodingScope, 'onOrdering'> = {}) {
    this.kb = kb;
    this.context = context;
    this.outputs = outputsOf(kb);
    this.ensures = ensuresOf(kb);
    this.program = new Program(withAllAsOutputs(kb, this.ensures));
    const space = completeFacts(kb.inputs, context);
    this.encoding = new Encoding(this.program, space.inputs, context.spellings, listeners);
    this.search = new Search(context.solver, space, context.items);
    this.simplifier = new Simplifier(kb.inputs, [kb], context.today);
    this.#plain = plainFacts(kb.inputs, context.today);
    const names = kb.variables.map(({ name }) => name);
    const stages = this.program.dependencies.stages(names, (name) => this.program.variables.has(name));
    this.inOrder = stages.flatMap(({ variables }) => variables);
    // Variables in a cycle are never a flat table.
    for (const { variables, circular } of stages)
      if (circular) for (const name of variables) this.#tables.set(name, undefined);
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
    const isSure = (name: string) => orError(TooLarge, () => hasValue(this.encoding.settled(name).value)) === TRUE;
    return cached(this.#tables, variable, () => FlatTable.of(this.program, variable, isSure));
  }

  factsAt(table: FlatTable, point: BandPoint): JsonObject {
    return table.factsAt(point, this.#plain);
  }

  holdsFor(facts: JsonObject, shows: RunTest): boolean {
    const run = replay(this.program, facts);
    return !!run && shows(run);
  }

  /** Finds an example that is to be shown. */
  findToShow(encode: () => Term, shows: RunTest, watch: Term[] = []): Promise<SearchResult> {
    return this.search.find(encode, { confirms: (facts) => this.holdsFor(facts, shows), isShown: true, watch });
  }

  /** Simplifies facts as far as they still pass `shows`. The decisive ones are the fewest that pass `still`. */
  example(found: JsonObject, shows: RunTest, still = shows): Example {
    const judging = (test: RunTest) => (tried: JsonObject) => {
      const run = replay(this.program, tried);
      return run && test(run) ? countBroken(run) : undefined;
    };
    const facts = this.simplifier.simplify(found, judging(shows));
    const decisive = this.simplifier.decisive(facts, judging(still));
    return { facts, run: replay(this.program, facts) as Run, decisive, when: whenClause(this.kb.inputs, decisive) };
  }
}
