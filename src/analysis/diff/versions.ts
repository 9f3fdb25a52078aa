import { Program } from '../../engine/evaluation/program.ts';
import type { Run } from '../../engine/evaluation/run.ts';
import { entry, type JsonObject } from '../../kb/json.ts';
import type { CompiledKb } from '../../kb/model.ts';
import { Encoding } from '../encoding/encoding.ts';
import { differs } from '../encoding/equality.ts';
import { fitted } from '../encoding/fit.ts';
import type { Spellings } from '../encoding/spellings.ts';
import { NO_GAP, NONE } from '../encoding/symbolic.ts';
import type { AnalysisContext } from '../examples/context.ts';
import { completeFacts, type FactSpace } from '../examples/fact-space.ts';
import { pinned } from '../examples/pinned.ts';
import { replay } from '../examples/replay.ts';
import { type ExampleCriteria, Search, type SearchResult } from '../examples/search.ts';
import { Simplifier } from '../examples/simplify.ts';
import { eq, FALSE, not, or, type Term } from '../solver/terms.ts';
import { ChangedRules } from './changed-rules.ts';
import { type Pair, pairOf } from './difference.ts';
import { type FlatDifferences, flatDifferences } from './flat-differences.ts';
import { outcomeKey } from './outcomes.ts';
import { sharedFields } from './shared-inputs.ts';

/** Two versions of a knowledge base, encoded over one set of facts. */
export class Versions {
  readonly programs: Pair<Program>;
  readonly encodings: Pair<Encoding>;
  readonly changed: ChangedRules;
  readonly search: Search;
  readonly simplifier: Simplifier;
  /** Inputs for which no value suits both. */
  readonly unshared: string[];
  /** By variable, for those that are a flat table in both. */
  readonly tables = new Map<string, FlatDifferences>();
  readonly #spellings: Spellings;

  constructor(kbs: Pair<CompiledKb>, context: AnalysisContext) {
    const { fields, unshared } = sharedFields(pairOf((side) => kbs[side].inputs));
    const space = completeFacts(fields, context);
    this.unshared = unshared;
    this.#spellings = context.spellings;
    this.programs = pairOf((side) => new Program(kbs[side]));
    this.encodings = this.#encodingsOver(space);
    this.changed = new ChangedRules(this.programs);
    this.search = new Search(context.solver, space, context.items);
    this.simplifier = new Simplifier(fields, [kbs.before, kbs.after], context.today);
    for (const { name } of unshared.length === 0 ? kbs.after.variables : []) {
      const table = flatDifferences(this.programs, name, { fields, today: context.today }, (facts) => {
        const runs = this.replay(facts, name);
        return !runs || outcomeKey(runs.before.settlementOf(name)) !== outcomeKey(runs.after.settlementOf(name));
      });
      if (table) this.tables.set(name, table);
      if (table?.isComplete && table.examples.length === 0) this.encodings.after.reuseFrom(name, this.encodings.before);
    }
  }

  #encodingsOver(space: FactSpace): Pair<Encoding> {
    return pairOf((side) => {
      const program = this.programs[side];
      // Each version sees only its own fields, and its own spelling of a choice.
      const inputs = program.kb.inputs.map(
        ({ name, type }) =>
          [name, fitted(type, space.inputs.get(name) ?? NONE, () => NO_GAP, this.#spellings)] as const,
      );
      return new Encoding(program, new Map(inputs), this.#spellings);
    });
  }

  /** Looks for a difference in an output while these of the facts stay as in the example. */
  findNear(
    name: string,
    example: JsonObject,
    paths: readonly string[][],
    wanted: ExampleCriteria,
  ): Promise<SearchResult> {
    const space = pinned(this.search.space, example, paths, this.#spellings);
    return this.search.within(space).find(() => this.differOn(name, this.#encodingsOver(space)), wanted);
  }

  /** Undefined if either refuses the facts. */
  replay(facts: JsonObject, goal?: string): Pair<Run> | undefined {
    const { before, after } = pairOf((side) => {
      const program = this.programs[side];
      // An input of one version may be concluded in the other.
      return replay(
        program,
        Object.fromEntries(program.kb.inputs.map(({ name }) => [name, entry(facts, name)])) as JsonObject,
        goal,
      );
    });
    return before && after && { before, after };
  }

  /** Holds for the facts on which an output comes out differently. */
  differOn(name: string, { before, after } = this.encodings): Term {
    const inConflict = (encoding: Encoding) =>
      encoding.program.outputs.includes(name) ? encoding.settled(name).conflict : FALSE;
    return or(differs(before.output(name), after.output(name)), not(eq(inConflict(before), inConflict(after))));
  }
}
