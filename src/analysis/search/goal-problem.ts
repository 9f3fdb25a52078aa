import { type CheckedGoal, checkGoal } from '../../engine/evaluation/goal.ts';
import { Program } from '../../engine/evaluation/program.ts';
import type { Settlement } from '../../engine/evaluation/settle.ts';
import { entry, type JsonObject, writeJson } from '../../kb/json.ts';
import { type CompiledKb, TODAY } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { withDependencies } from '../encoding/dependents.ts';
import { Encoding } from '../encoding/encoding.ts';
import type { Sym } from '../encoding/symbolic.ts';
import type { AnalysisContext } from '../examples/context.ts';
import type { PathSteps } from '../examples/fact-parts.ts';
import { replay } from '../examples/replay.ts';
import { Search } from '../examples/search.ts';
import { Simplifier } from '../examples/simplify.ts';
import { EditableFacts, type EditPermissions, type FactEdit } from './fact-edits.ts';
import type { GoalQuestion } from './suggestion.ts';

/** Given facts and a goal, with the room that a search has to get from one to the other. */
export class GoalProblem {
  readonly program: Program;
  readonly goal: CheckedGoal;
  readonly label: string;
  readonly given: JsonObject;
  readonly openings: FactEdit[];
  readonly search: Search;
  readonly simplifier: Simplifier;
  readonly #encoding: Encoding;

  /** Throws a `HornbookError` for a goal or a fact that the engine refuses. */
  constructor(kb: CompiledKb, { goal, facts }: GoalQuestion, latitude: EditPermissions, bench: AnalysisContext) {
    this.program = new Program(kb);
    this.goal = checkGoal(this.program, goal);
    this.label = labelOf(this.program.variable(this.goal.variable).variable);
    this.program.facts.read(facts, bench.today);
    const needed = withDependencies(this.program, [this.goal.variable]);
    const fields = kb.inputs.filter(({ name }) => needed.has(name));
    this.given = { ...facts, [TODAY]: entry(facts, TODAY) ?? bench.today };
    const open = new EditableFacts(fields, this.given, latitude, { ...bench, today: this.given[TODAY] as string });
    this.openings = open.openings;
    this.#encoding = new Encoding(this.program, open.space.inputs, bench.spellings);
    this.search = new Search(bench.solver, open.space, bench.items);
    this.simplifier = new Simplifier(fields, [kb], this.given[TODAY] as string);
  }

  get held(): Sym {
    return this.#encoding.settled(this.goal.variable).value;
  }

  /** What the engine makes of the goal with these facts laid over the given ones. */
  outcomeOf(facts: JsonObject): Settlement | undefined {
    const { variable } = this.goal;
    return replay(this.program, { ...this.given, ...facts }, variable)?.settlementOf(variable);
  }

  /** The inputs that these openings are in, where they are no longer as given. */
  touched(facts: JsonObject, openings: readonly { steps: PathSteps }[]): JsonObject {
    const names = new Set(openings.map(({ steps }) => steps[0]));
    return Object.fromEntries(
      Object.entries(facts).filter(
        ([name, value]) =>
          names.has(name) &&
          (entry(this.given, name) === undefined || writeJson(value) !== writeJson(entry(this.given, name))),
      ),
    );
  }
}
