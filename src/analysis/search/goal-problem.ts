import { type CheckedGoal, checkGoal } from '../../engine/evaluation/goal.ts';
import { Program } from '../../engine/evaluation/program.ts';
import type { Settlement } from '../../engine/evaluation/settle.ts';
import { entry, type JsonObject, writeJson } from '../../kb/json.ts';
import { type CompiledKb, TODAY, type Type } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { withDependencies } from '../encoding/dependents.ts';
import { Encoding } from '../encoding/encoding.ts';
import type { Sym } from '../encoding/symbolic.ts';
import type { AnalysisContext } from '../examples/context.ts';
import type { PathSteps } from '../examples/fact-parts.ts';
import { replay } from '../examples/replay.ts';
import { type InconclusiveReason, Search } from '../examples/search.ts';
import { Simplifier } from '../examples/simplify.ts';
import { notKnown } from '../examples/words.ts';
import { EditableFacts, type EditPermissions, type FactEdit } from './fact-edits.ts';
import type { GoalQuestion } from './suggestion.ts';

/** A goal, the given facts, and the edits that a search may make to them. */
export class GoalProblem {
  readonly program: Program;
  readonly goal: CheckedGoal;
  /** Of the goal's variable. */
  readonly label: string;
  readonly type: Type;
  readonly given: JsonObject;
  readonly edits: FactEdit[];
  readonly search: Search;
  readonly simplifier: Simplifier;
  readonly context: AnalysisContext;
  /** A sentence for each question that could not be answered. */
  readonly inconclusive = new Set<string>();
  readonly #encoding: Encoding;

  /** Throws a `HornbookError` for a goal or a fact that the engine refuses. */
  constructor(kb: CompiledKb, { goal, facts }: GoalQuestion, permissions: EditPermissions, context: AnalysisContext) {
    this.context = context;
    this.program = new Program(kb);
    this.goal = checkGoal(this.program, goal);
    const { variable } = this.program.variable(this.goal.variable);
    [this.label, this.type] = [labelOf(variable), variable.type];
    this.program.facts.read(facts, context.today);
    const needed = withDependencies(this.program, [this.goal.variable]);
    const fields = kb.inputs.filter(({ name }) => needed.has(name));
    this.given = { ...facts, [TODAY]: entry(facts, TODAY) ?? context.today };
    const open = new EditableFacts(fields, this.given, permissions, { ...context, today: this.given[TODAY] as string });
    this.edits = open.edits;
    this.#encoding = new Encoding(this.program, open.space.inputs, context.spellings);
    this.search = new Search(context.solver, open.space, context.items);
    this.simplifier = new Simplifier(fields, [kb], this.given[TODAY] as string);
  }

  noteInconclusive(question: string, { reason }: InconclusiveReason): void {
    this.inconclusive.add(notKnown(question, reason));
  }

  /** The goal's variable, as a formula over the edited facts. */
  get goalValue(): Sym {
    return this.#encoding.settled(this.goal.variable).value;
  }

  /** The engine's outcome for the goal's variable, with these facts replacing the given ones. */
  outcomeOf(facts: JsonObject): Settlement | undefined {
    const { variable } = this.goal;
    return replay(this.program, { ...this.given, ...facts }, variable)?.settlementOf(variable);
  }

  /** The inputs that these edits apply to, where they differ from the given facts. */
  touched(facts: JsonObject, edits: readonly { steps: PathSteps }[]): JsonObject {
    const names = new Set(edits.map(({ steps }) => steps[0]));
    return Object.fromEntries(
      Object.entries(facts).filter(
        ([name, value]) =>
          names.has(name) &&
          (entry(this.given, name) === undefined || writeJson(value) !== writeJson(entry(this.given, name))),
      ),
    );
  }
}
