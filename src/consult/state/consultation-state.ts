import { isWithin, pathText } from '../../data/values/names.ts';
import { refuseRespeltKeys } from '../../data/values/respelt-keys.ts';
import { Decision } from '../../engine/decision.ts';
import { RequirementError } from '../../engine/evaluation/requirements.ts';
import { isUnknownFact } from '../../engine/facts/assumed.ts';
import type { FactPath } from '../../engine/facts/fact-paths.ts';
import { withValueAt } from '../../engine/facts/fact-paths.ts';
import { HornbookError } from '../../kb/errors.ts';
import { exactNumber, type Json, type JsonObject, parseJson } from '../../kb/json.ts';
import type { Field } from '../../kb/model.ts';
import { unlessThrown } from '../../util/catching.ts';
import { listed, ticked } from '../../util/wording.ts';
import { isAssumable } from '../facts/assumptions.ts';
import {
  assumedStatements,
  describeFact,
  FactSet,
  isSameValue,
  type ResolvedFact,
  splitIntoFacts,
} from '../facts/fact-set.ts';
import { itemsAlong, type ListItem } from '../facts/list-items.ts';
import { decideWithoutFacts, engineWithoutAssumptions, type NamedKb, requireKb, titleOfKb } from '../facts/named-kb.ts';
import type { AssumptionNote, LogEntry, SavedConsultation, StatedFact } from '../facts/saved-consultation.ts';
import { weighFacts } from '../facts/weigh-facts.ts';
import { goalInWords } from './results.ts';

export type Origin = Omit<StatedFact, 'fact' | 'value'>;

/** A consultation's state. Only the files of this folder change its facts, and each change is logged. */
export class ConsultationState {
  saved: SavedConsultation;
  readonly namedKbs: readonly NamedKb[];
  /** The list items that have been removed, in order, so that callers can renumber the paths that they hold. */
  readonly removed: ListItem[] = [];
  #weighed: { key: string; factSet: FactSet } | undefined;

  constructor(saved: SavedConsultation, namedKbs: readonly NamedKb[]) {
    this.saved = saved;
    this.namedKbs = namedKbs;
  }

  get namedKb(): NamedKb {
    if (this.saved.kb === undefined) throw new HornbookError('choose a knowledge base first');
    return requireKb(this.namedKbs, this.saved.kb);
  }

  get inputs(): readonly Field[] {
    return this.namedKb.kb.inputs;
  }

  get factSet(): FactSet {
    const { kb, statements, skipped, assumptions } = this.saved;
    const key = JSON.stringify([kb, statements, skipped, assumptions]);
    if (this.#weighed?.key !== key)
      this.#weighed = { key, factSet: weighFacts(this.namedKb, { ...this.saved, statements: [...statements] }) };
    return this.#weighed.factSet;
  }

  /** With every fact that the rules assume among the statements. It goes with `decideWithoutAssuming`. */
  get factSetWithAssumed(): FactSet {
    const { program, slots } = Decision.runOf(this.decide());
    return this.factSet.withAssumed(program.evaluator.assumptions.assumedIn(slots));
  }

  decide(goal = this.saved.goal): Decision {
    return this.namedKb.engine.decide(this.factSet.factsToDecide(), { today: this.saved.today, goal });
  }

  /** Settles every output, whatever the goal. */
  decideAll(): Decision {
    return this.namedKb.engine.decide(this.factSet.factsToDecide(), { today: this.saved.today });
  }

  /** A fact that is left out of these is unknown. */
  decideWithoutAssuming(facts: JsonObject, goal: SavedConsultation['goal']): Decision {
    return engineWithoutAssumptions(this.namedKb).decide(facts, { today: this.saved.today, goal });
  }

  /** Every output that the facts settle, whatever the goal, with all the digits of its numbers. */
  conclusions(): { values: JsonObject; items?: JsonObject } {
    return parseJson(this.decideAll().toExactJSON()) as { values: JsonObject };
  }

  /** The assumed facts that a decision relies on. Those that the user has not accepted are `unconfirmed`. */
  assumedBy(decision: Decision): ResolvedFact[] {
    const notes = new Map(this.saved.assumptions?.map((note) => [note.fact, note]));
    return new FactSet(this.inputs, assumedStatements(this.inputs, decision.assumed ?? [])).displayed.map((each) => {
      const note = notes.get(each.fact);
      const isAccepted = note?.is === 'accepted' && isSameValue(each.path.field.type, note.value, each.value);
      return isAccepted ? each : { ...each, unconfirmed: true };
    });
  }

  changeAssumptions(change: (note: AssumptionNote) => AssumptionNote | [], added: AssumptionNote[] = []): void {
    const { saved } = this;
    const kept = saved.assumptions?.flatMap(change).filter(({ fact }) => !added.some((each) => each.fact === fact));
    const assumptions = [...(kept ?? []), ...added];
    if (assumptions.length > 0) Object.assign(saved, { version: 2, assumptions });
    else delete saved.assumptions;
  }

  /** Has these facts asked for rather than assumed, since something was said of them that could not be taken. */
  doubt(...paths: FactPath[]): void {
    const { agreed } = this.factSet;
    const doubted = paths.flatMap((path): AssumptionNote | [] => {
      const fact = pathText(path.steps);
      const isOpen = isAssumable(this.inputs, path) && !agreed.some((each) => isWithin(each.fact, fact));
      return isOpen ? { fact, is: 'doubted' } : [];
    });
    this.changeAssumptions((note) => note, doubted);
  }

  acceptAssumptions(): void {
    const accepted = this.assumedBy(this.decide()).map(({ fact, value }) => ({ fact, is: 'accepted', value }) as const);
    this.changeAssumptions((note) => note, accepted);
    this.record('fact', 'The assumptions are accepted.');
  }

  /** A copy for what-if questions. Looked-up facts become answers in it, so that a supposed change does not drop them. */
  hypotheticalCopy(): ConsultationState {
    const statements = this.saved.statements.map(
      (each): StatedFact => ({ ...each, from: each.from === 'source' ? 'answer' : each.from }),
    );
    const copy = structuredClone({ ...this.saved, statements, told: [], log: [], replies: {} });
    return new ConsultationState(copy, this.namedKbs);
  }

  record(kind: LogEntry['kind'], text: string): void {
    this.saved.log.push({ at: new Date().toISOString(), kind, text });
  }

  /** Logs something that the user should be told. */
  notify(text: string): void {
    this.record('notice', text);
  }

  /** Logs an entry unless the last of its kind has the same text. A reply is logged again if a fact has changed since. */
  recordOnce(kind: LogEntry['kind'], text: string): void {
    const last = this.saved.log.findLast((each) => each.kind === kind || (kind === 'reply' && each.kind === 'fact'));
    if (last?.text !== text) this.record(kind, text);
  }

  /**
   * Reports the facts, and drops the goal, that do not fit because the rules changed after the consultation was saved.
   */
  reconcileWithRules(): void {
    const { saved, namedKb } = this;
    const names = [...new Set(this.factSet.obsolete.map(({ fact }) => ticked(fact)))];
    const said = `The rules no longer take what was given for ${listed(names)}, so that does not count.`;
    if (names.length > 0 && !saved.log.some(({ text }) => text === said)) this.notify(said);
    try {
      decideWithoutFacts(namedKb.engine, saved.goal);
    } catch (error) {
      if (!(error instanceof HornbookError)) throw error;
      this.notify(`The rules have changed, and ${error.message}.`);
      this.choose(namedKb, undefined);
    }
  }

  choose(namedKb: NamedKb, goal: SavedConsultation['goal']): void {
    decideWithoutFacts(namedKb.engine, goal);
    // Facts from a text were extracted for the previous knowledge base's inputs.
    if (this.saved.kb !== namedKb.id) this.#drop(({ from }) => from === 'text');
    Object.assign(this.saved, { kb: namedKb.id, goal });
    const words = goal && goalInWords(namedKb.kb, goal);
    const method = goal?.value === undefined ? `settle ${words ?? 'every output'}` : `test whether ${words}`;
    this.record('chose', `Consulting “${titleOfKb(namedKb)}” to ${method}.`);
  }

  #drop(isGone: (statement: StatedFact) => boolean): void {
    this.dropDependents(isGone);
    this.saved.statements = this.saved.statements.filter((each) => !isGone(each));
  }

  /** Drops what was concluded or looked up from the facts that are about to change. */
  dropDependents(isChanged: (statement: StatedFact) => boolean): void {
    const { saved } = this;
    const first = saved.statements.findIndex(isChanged);
    if (first < 0) return;
    const wasCarried = saved.statements.some((each) => each.from === 'carried' && isChanged(each));
    const dependents = saved.statements.filter(
      (each, at) =>
        !isChanged(each) && (each.from === 'conclusion' ? wasCarried : each.from === 'source' && at > first),
    );
    saved.statements = saved.statements.filter((each) => !dependents.includes(each));
    saved.fetched = saved.fetched.filter((whole) => !dependents.some(({ fact }) => isWithin(fact, whole)));
    if (dependents.some(({ from }) => from === 'conclusion'))
      this.notify('The conclusions that were passed on may rest on that fact, so they no longer count.');
    if (dependents.some(({ from }) => from === 'source'))
      this.record('source', 'What was looked up may rest on that fact, so it is looked up again if it is needed.');
  }

  /** Removes the statements about a fact and its parts, and any statement that the list or record around it is empty. */
  clear(fact: string, keeps: (statement: StatedFact) => boolean = () => false): void {
    const isNoneAbove = (each: StatedFact) =>
      isWithin(fact, each.fact) && (each.value === null || Array.isArray(each.value));
    this.#drop((each) => (isWithin(each.fact, fact) || isNoneAbove(each)) && !keeps(each));
    this.saved.skipped = this.saved.skipped.filter((each) => !isWithin(each, fact) && !isWithin(fact, each));
    this.changeAssumptions((note) => (isWithin(note.fact, fact) ? [] : note));
  }

  /** `replaces` is for a correction. Without it, another value for a known fact is a contradiction. */
  setFact(path: FactPath, given: Json, origin: Origin, replaces: boolean): void {
    const fact = pathText(path.steps);
    // The engine refuses a value that does not fit, in its own words. A `require` is judged on all the facts together.
    const check = (value: Json) => unlessThrown(RequirementError, () => this.namedKb.engine.decide({ [fact]: value }));
    check(given);
    // Use the value as it will be after saving and loading, so that a resumed consultation decides the same.
    const value = JSON.parse(
      JSON.stringify(given, (_, part) => (typeof part === 'bigint' ? exactNumber(`${part}`) : part)),
    );
    check(value);
    refuseRespeltKeys(this.namedKb.kb, withValueAt({}, path.steps, value));
    if (replaces) this.clear(fact);
    else if (
      this.saved.statements.some((each) => each.fact === fact && isSameValue(path.field.type, each.value, value))
    )
      return;
    else if (origin.from !== 'source') this.dropDependents((each) => each.fact === fact);
    this.saved.skipped = this.saved.skipped.filter((each) => each !== fact);
    for (const piece of splitIntoFacts(path.steps, path.field.type, value)) {
      if (isUnknownFact(piece.value)) this.saved.skipped.push(piece.fact);
      else this.saved.statements.push({ ...piece, ...origin });
    }
    this.record('fact', `${describeFact({ path, value })}${origin.quote ? `, from “${origin.quote}”` : ''}.`);
  }

  /** The innermost item that a path leads through or to. */
  itemOf(path: FactPath): ListItem | undefined {
    return itemsAlong(this.inputs, path).at(-1);
  }

  /** Makes a skipped question be asked again. */
  reopen(path: FactPath): void {
    const fact = pathText(path.steps);
    this.saved.skipped = this.saved.skipped.filter((each) => !isWithin(each, fact));
    this.record('fact', `${path.label} is unknown.`);
  }

  confirm(): void {
    const open = this.saved.statements.filter(({ unconfirmed }) => unconfirmed);
    for (const statement of open) delete statement.unconfirmed;
    if (open.length > 0) this.record('fact', 'The facts are confirmed.');
  }
}
