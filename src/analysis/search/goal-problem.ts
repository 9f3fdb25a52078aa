import { pathText } from '../../data/values/names.ts';
import { type CheckedGoal, checkGoal } from '../../engine/evaluation/goal.ts';
import { Program } from '../../engine/evaluation/program.ts';
import type { SettledValue } from '../../engine/evaluation/run.ts';
import type { Settlement } from '../../engine/evaluation/settle.ts';
import { hasAssumptions, withoutAssumptions } from '../../engine/facts/assumed.ts';
import { valueAt, withValueAt } from '../../engine/facts/fact-paths.ts';
import { typeToShow } from '../../kb/amounts.ts';
import { HornbookError } from '../../kb/errors.ts';
import { entry, type JsonObject, writeJson } from '../../kb/json.ts';
import { type Assertion, type CompiledKb, TODAY, type Type } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { Failure } from '../../kb/values.ts';
import { startsWith } from '../../util/collections.ts';
import { ticked } from '../../util/wording.ts';
import { withDependencies } from '../encoding/dependents.ts';
import { Encoding } from '../encoding/encoding.ts';
import { NONE, type Sym } from '../encoding/symbolic.ts';
import { gapIn } from '../encoding/unseen.ts';
import { withAssumed, withUnknownsMarked } from '../examples/assumed-facts.ts';
import type { AnalysisContext } from '../examples/context.ts';
import type { PathSteps } from '../examples/fact-parts.ts';
import type { FactSpace } from '../examples/fact-space.ts';
import { replay } from '../examples/replay.ts';
import { type InconclusiveReason, Search } from '../examples/search.ts';
import { withShortSheetsExpanded } from '../examples/short-sheets.ts';
import { Simplifier } from '../examples/simplify.ts';
import { notKnown } from '../examples/words.ts';
import { allOf, and, anyOf, not, or, type Term } from '../solver/terms.ts';
import { EditableFacts, type EditPermissions, type FactEdit } from './fact-edits.ts';
import { pathOfGoal, valueAtPositions } from './goal-item.ts';
import type { GoalQuestion } from './suggestion.ts';

/** Each `require` that ties these inputs to anything, with what it reads. Those inputs are added to `needed`. */
function requirementsOn({ kb, dependencies }: Program, needed: Set<string>): Map<Assertion, string[]> {
  const found = new Map<Assertion, string[]>();
  for (let count = -1; count < found.size; ) {
    count = found.size;
    for (const requirement of kb.requirements ?? []) {
      const read = [...dependencies.readBy([requirement.condition])];
      if (!read.some((name) => needed.has(name))) continue;
      found.set(requirement, read);
      for (const name of read) needed.add(name);
    }
  }
  return found;
}

/** A goal, the given facts, and the edits that a search may make to them. */
export class GoalProblem {
  /** It assumes nothing, since `given` has the assumed values. */
  readonly program: Program;
  readonly goal: CheckedGoal;
  /** Of the goal's variable, or of its item's field. */
  readonly label: string;
  readonly type: Type;
  readonly given: JsonObject;
  /** The facts that the goal may need and that were assumed. */
  readonly assumed: PathSteps[];
  /** Whether some item could not be taken out because the goal's item would then have moved. */
  readonly keepsItems: boolean;
  readonly edits: FactEdit[];
  readonly search: Search;
  readonly simplifier: Simplifier;
  readonly context: AnalysisContext;
  /** A sentence for each question that could not be answered. */
  readonly inconclusive = new Set<string>();
  readonly #kb: CompiledKb;
  readonly #encoding: Encoding;
  readonly #steps: PathSteps;
  #value: { value: Sym; isMissing: Term } | undefined;

  /** Throws a `HornbookError` for a goal or a fact that the engine refuses. */
  constructor(kb: CompiledKb, { goal, facts }: GoalQuestion, permissions: EditPermissions, context: AnalysisContext) {
    this.#kb = kb;
    this.context = context;
    this.program = new Program(withShortSheetsExpanded(withoutAssumptions(kb)));
    this.goal = checkGoal(this.program, goal);
    const { variable } = this.program.variable(this.goal.variable);
    const item = this.goal.path === undefined ? undefined : pathOfGoal(kb, this.goal.path);
    if (variable.list && !item)
      throw new HornbookError(
        `say which item the goal is about, as in ${ticked(variable.name.replaceAll('[]', '[1]'))}`,
      );
    [this.label, this.type, this.#steps] = [item?.label ?? labelOf(variable), typeToShow(variable), item?.steps ?? []];
    (hasAssumptions(kb.inputs) ? new Program(kb) : this.program).facts.read(facts, context.today);
    const today = (entry(facts, TODAY) ?? context.today) as string;
    const filled = withAssumed(kb.inputs, { ...facts, [TODAY]: today });
    const needed = withDependencies(this.program, [this.goal.variable]);
    this.given = filled.facts;
    this.assumed = filled.assumed.filter(([name]) => needed.has(name as string));
    const requirements = requirementsOn(this.program, needed);
    const fields = this.program.kb.inputs.filter(({ name }) => needed.has(name));

    let keepsItems = false;
    const mayChange = (steps: PathSteps) =>
      permissions.mayChange(steps) ||
      (!!permissions.correctsAssumed && filled.assumed.some((path) => startsWith(steps, path)));
    const mayRemove = (steps: PathSteps) => {
      const [list, position] = [steps.slice(0, -1), steps.at(-1) as number];
      const isKept = startsWith(this.#steps, list) && position <= (this.#steps[list.length] as number);
      keepsItems ||= isKept;
      return !isKept;
    };
    const open = new EditableFacts(fields, this.given, { ...permissions, mayChange, mayRemove }, { ...context, today });
    this.edits = open.edits;
    this.keepsItems = keepsItems;
    this.#encoding = new Encoding(this.program, open.space.inputs, context.spellings);
    this.search = new Search(context.solver, open.space, context.items, (space) =>
      this.#allowedIn(space, requirements),
    );
    this.simplifier = new Simplifier(fields, [kb], today);
    this.#refuseMissingItem();
  }

  /** No `require` is broken, though one may wait for unknown facts, and the goal's item is there. */
  #allowedIn({ inputs }: FactSpace, requirements: ReadonlyMap<Assertion, string[]>): Term {
    const encoding = this.#encoding;
    const kept = [...requirements].map(([requirement, read]) => {
      const lacksFacts = anyOf(read.map((name) => gapIn(inputs.get(name) ?? NONE).gap));
      return or(encoding.meets(requirement), and(lacksFacts, not(encoding.breaks(requirement))));
    });
    return allOf([...kept, not(this.#encoded.isMissing)]);
  }

  #refuseMissingItem(): void {
    const value = this.#valueFor({});
    const { gap } = value?.settlement ?? {};
    const isGivenList = this.#kb.inputs.some(({ name }) => name === this.#steps[0]);
    const mayGrow = this.edits.some(({ kind, steps }) =>
      kind === 'add' ? startsWith(this.#steps, steps) : !isGivenList,
    );
    if (value?.target.list && !value.item && gap instanceof Failure && !mayGrow)
      throw new HornbookError(`the goal ${ticked(pathText(this.#steps))} is about nothing: ${gap.cause.message}`);
  }

  noteInconclusive(question: string, { reason }: InconclusiveReason): void {
    this.inconclusive.add(notKnown(question, reason));
  }

  get #encoded(): { value: Sym; isMissing: Term } {
    const positions = this.#steps.filter((step) => typeof step === 'number');
    this.#value ??= valueAtPositions(this.#encoding.valuesOf(this.goal.variable), positions);
    return this.#value;
  }

  /** The goal's variable, as a formula over the edited facts. */
  get goalValue(): Sym {
    return this.#encoded.value;
  }

  #valueFor(facts: JsonObject): SettledValue | undefined {
    const { variable, path = variable } = this.goal;
    return replay(this.program, { ...this.given, ...facts }, variable)?.valueAt(path);
  }

  /** The engine's outcome for the goal, with these facts replacing the given ones. Undefined if they lack its item. */
  outcomeOf(facts: JsonObject): Settlement | undefined {
    const value = this.#valueFor(facts);
    return value?.target.list && !value.item ? undefined : value?.settlement;
  }

  /** The inputs that these edits apply to, where they differ from the given facts. */
  touched(facts: JsonObject, edits: readonly { steps: PathSteps }[]): JsonObject {
    const names = new Set(edits.map(({ steps }) => steps[0]));
    const changed = Object.fromEntries(
      Object.entries(facts).filter(
        ([name, value]) =>
          names.has(name) &&
          (entry(this.given, name) === undefined || writeJson(value) !== writeJson(entry(this.given, name))),
      ),
    );
    const marked = withUnknownsMarked(
      this.#kb.inputs.filter(({ name }) => Object.hasOwn(changed, name)),
      changed,
    );
    // An assumption that still stands is left out, or it would pass for a fact that was given.
    const isUnchanged = (steps: PathSteps) =>
      valueAt(marked, steps) !== undefined &&
      writeJson(valueAt(marked, steps)) === writeJson(valueAt(this.given, steps));
    return this.assumed
      .filter(isUnchanged)
      .reduce((soFar, steps) => withValueAt(soFar, steps, undefined) as JsonObject, marked);
  }
}
