import { someOf } from '../../analysis/examples/words.ts';
import { pathText } from '../../data/values/names.ts';
import { Decision } from '../../engine/decision.ts';
import { RequirementError } from '../../engine/evaluation/requirements.ts';
import { isUnknownFact } from '../../engine/facts/assumed.ts';
import { type FactPath, valueAt } from '../../engine/facts/fact-paths.ts';
import { type FactProblem, HornbookError } from '../../kb/errors.ts';
import { exactNumber, type Json, type JsonObject, parseJson } from '../../kb/json.ts';
import type { Field } from '../../kb/model.ts';
import { unlessThrown } from '../../util/catching.ts';
import { counted, listed, ticked } from '../../util/wording.ts';
import { otherCurrencyProblem } from '../answers/money.ts';
import type { ParsedAnswer } from '../answers/parsed-answer.ts';
import { isAssumable } from '../facts/assumptions.ts';
import { isWithinItemLimit } from '../facts/fact-names.ts';
import {
  assumedStatements,
  breachInWords,
  describeFact,
  describeValue,
  FactSet,
  isPresenceMarker,
  isSameValue,
  isWithin,
  type ResolvedFact,
  splitIntoFacts,
} from '../facts/fact-set.ts';
import {
  howToRemove,
  inRemovalOrder,
  isItem,
  itemsAlong,
  type ListItem,
  positionIn,
  renumbered,
} from '../facts/list-items.ts';
import { decideWithoutFacts, engineWithoutAssumptions, type NamedKb, requireKb, titleOfKb } from '../facts/named-kb.ts';
import type { AssumptionNote, LogEntry, SavedConsultation, StatedFact } from '../facts/saved-consultation.ts';
import { weighFacts } from '../facts/weigh-facts.ts';
import { goalInWords } from './results.ts';

type Origin = Omit<StatedFact, 'fact' | 'value'>;

export interface GivenAnswer {
  path: FactPath;
  answer: ParsedAnswer;
  origin?: Origin | undefined;
}

/** A consultation's state, and the only place where its facts change. Each change is logged. */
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

  /** A fact that is left out of these is unknown. */
  decideWithoutAssuming(facts: JsonObject, goal: SavedConsultation['goal']): Decision {
    return engineWithoutAssumptions(this.namedKb).decide(facts, { today: this.saved.today, goal });
  }

  /** Every output that the facts settle, whatever the goal, with all the digits of its numbers. */
  conclusions(): { values: JsonObject; items?: JsonObject } {
    const decision = this.namedKb.engine.decide(this.factSet.factsToDecide(), { today: this.saved.today });
    return parseJson(decision.toExactJSON()) as { values: JsonObject };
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

  #changeAssumptions(change: (note: AssumptionNote) => AssumptionNote | [], added: AssumptionNote[] = []): void {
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
    this.#changeAssumptions((note) => note, doubted);
  }

  acceptAssumptions(): void {
    const accepted = this.assumedBy(this.decide()).map(({ fact, value }) => ({ fact, is: 'accepted', value }) as const);
    this.#changeAssumptions((note) => note, accepted);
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
    this.#dropDependents(isGone);
    this.saved.statements = this.saved.statements.filter((each) => !isGone(each));
  }

  /** Drops what was concluded or looked up from the facts that are about to change. */
  #dropDependents(isChanged: (statement: StatedFact) => boolean): void {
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
  #clear(fact: string, keeps: (statement: StatedFact) => boolean = () => false): void {
    const isNoneAbove = (each: StatedFact) =>
      isWithin(fact, each.fact) && (each.value === null || Array.isArray(each.value));
    this.#drop((each) => (isWithin(each.fact, fact) || isNoneAbove(each)) && !keeps(each));
    this.saved.skipped = this.saved.skipped.filter((each) => !isWithin(each, fact) && !isWithin(fact, each));
    this.#changeAssumptions((note) => (isWithin(note.fact, fact) ? [] : note));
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
    if (replaces) this.#clear(fact);
    else if (
      this.saved.statements.some((each) => each.fact === fact && isSameValue(path.field.type, each.value, value))
    )
      return;
    else if (origin.from !== 'source') this.#dropDependents((each) => each.fact === fact);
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

  /** Adds a presence marker for an item with no statements left, so that it stays in its list. */
  #keepItem(fact: string, from: StatedFact['from']): void {
    if (!this.saved.statements.some((each) => isWithin(each.fact, fact)))
      this.saved.statements.push({ fact, value: {}, from });
  }

  #makeUnknown(path: FactPath): void {
    const fact = pathText(path.steps);
    this.#clear(fact, (each) => !isWithin(each.fact, fact));
    this.record('fact', `${path.label} is unknown.`);
  }

  #removeAll(items: readonly ListItem[]): void {
    const { factSet } = this;
    const lengths = new Map<string, number>();
    for (const item of inRemovalOrder(items)) {
      const whole = pathText(item.list.steps);
      const length = lengths.get(whole) ?? factSet.lengthOf(item.list);
      const known = factSet.agreed.filter((each) => isWithin(each.fact, item.fact) && !isPresenceMarker(each));
      this.#remove(item, length, known);
      lengths.set(whole, length - 1);
    }
  }

  /** The items after it move up. A list that loses its only item is unknown, since nobody has said that there are none. */
  #remove(item: ListItem, length: number, known: readonly ResolvedFact[]): void {
    const { saved } = this;
    const { list, at } = item;
    const whole = pathText(list.steps);
    const from = saved.statements.find(({ fact }) => isWithin(fact, whole))?.from ?? 'answer';
    this.#dropDependents(({ fact }) => isWithin(fact, whole));
    saved.statements = saved.statements.flatMap((each) => {
      const fact = renumbered(each.fact, item);
      if (fact !== whole || !Array.isArray(each.value) || each.value.length === 0)
        return fact === undefined ? [] : { ...each, fact };
      return each.value.length > 1 ? { ...each, value: each.value.toSpliced(at, 1) } : [];
    });
    saved.skipped = saved.skipped.flatMap((fact) => renumbered(fact, item) ?? []);
    this.#changeAssumptions((note) => {
      const fact = renumbered(note.fact, item);
      return fact === undefined ? [] : { ...note, fact };
    });
    const variable = saved.goal && renumbered(saved.goal.variable, item);
    if (saved.goal && variable !== undefined) saved.goal = { ...saved.goal, variable };
    else if (saved.goal) this.choose(this.namedKb, undefined);
    const outer = this.itemOf(list);
    if (length > 1 && item.path.field.type.kind === 'record')
      this.#keepItem(pathText([...list.steps, length - 2]), from);
    else if (outer) this.#keepItem(outer.fact, from);
    this.removed.push(item);
    this.record('fact', `${item.path.label} is removed.`);
    const left = length > 1 ? `which leaves ${counted(length - 1, 'item')}` : 'and it was the only one';
    const values = known.length > 0 ? ` It held ${someOf(known.map(describeValue))}.` : '';
    this.notify(`${item.path.label} is removed, ${left}.${values}`);
  }

  /** Makes facts unknown, and takes items out of their lists. Items are numbered as they were before any of this. */
  forget(...paths: FactPath[]): void {
    const { factSet } = this;
    const gone: ListItem[] = [];
    for (const path of paths) {
      const item = this.itemOf(path);
      const length = item ? factSet.lengthOf(item.list) : 0;
      if (item && isItem(path)) {
        if (item.at >= length)
          throw new HornbookError(`there is no ${item.path.label}: the list has ${counted(length, 'item')}`);
        gone.push(item);
        continue;
      }
      const ofItem = () => this.saved.statements.filter(({ fact }) => item && isWithin(fact, item.fact));
      const before = ofItem();
      this.#makeUnknown(path);
      if (!item || item.at >= length || ofItem().length > 0) continue;
      // An item that came only from a text is removed when the user rejects the last of its facts.
      const isTurnedDown = before.length > 0 && before.every(({ from, unconfirmed }) => from === 'text' && unconfirmed);
      this.#keepItem(item.fact, before[0]?.from ?? 'text');
      if (isTurnedDown) gone.push(item);
    }
    this.#removeAll(gone);
  }

  /** Makes a skipped question be asked again. */
  reopen(path: FactPath): void {
    const fact = pathText(path.steps);
    this.saved.skipped = this.saved.skipped.filter((each) => !isWithin(each, fact));
    this.record('fact', `${path.label} is unknown.`);
  }

  /** The empty items to remove so that a list has `count` items. Undefined if there are too few empty ones. */
  #surplusOf(list: FactPath, count: number): ListItem[] | undefined {
    const { factSet } = this;
    const surplus = factSet.lengthOf(list) - count;
    if (surplus <= 0) return [];
    const empty = factSet.emptyItemsOf(list);
    return empty.length >= surplus ? empty.slice(-surplus) : undefined;
  }

  /** Why an answer cannot be applied, as the rest of a sentence that starts with the fact's label. */
  problemWith(path: FactPath, answer: ParsedAnswer): string | undefined {
    if (!isWithinItemLimit(path, this.saved.statements.length))
      return 'is too far down its list; say first how many there are';
    const item = this.itemOf(path);
    if ('problem' in answer) return answer.problem;
    if (item && isItem(path) && path.field.type.kind !== 'record') {
      const length = this.factSet.lengthOf(item.list);
      if (item.at > length) return `is too far down its list, which has ${counted(length, 'item')}`;
      if ('unknown' in answer) return `needs a value; to take it out, ${howToRemove(path)}`;
    }
    if ('quote' in answer && answer.quote) return otherCurrencyProblem(path, answer.quote, this.factSet.agreed);
    if (!('count' in answer) || answer.count === 0 || this.#surplusOf(path, answer.count)) return undefined;
    const length = this.factSet.lengthOf(path);
    const last = this.itemOf({ ...path, steps: [...path.steps, length - 1] })?.path ?? path;
    return `has ${counted(length, 'item')}, and I cannot tell which to leave out; for example, ${howToRemove(last)}`;
  }

  #takeCount(list: FactPath, count: number, origin: Origin): void {
    const fact = pathText(list.steps);
    this.#removeAll(this.#surplusOf(list, count) ?? []);
    const length = this.factSet.lengthOf(list);
    // What was looked up or concluded from the list may rest on its length.
    if (count > length) this.#dropDependents((each) => isWithin(each.fact, fact));
    this.#clear(fact, (each) => positionIn(list, each.fact) !== undefined);
    // The user may reject an unconfirmed count, and that must not remove the items that were there before.
    for (let at = 0; at < count; at++)
      this.saved.statements.push({
        fact: pathText([...list.steps, at]),
        value: {},
        ...(at < length ? { from: origin.from } : origin),
      });
    this.record('fact', `${list.label} has ${counted(count, 'item')}.`);
  }

  /** Applies an answer, or logs a notice that says why it cannot be applied. */
  applyAnswer(path: FactPath, answer: ParsedAnswer, origin: Origin = { from: 'answer' }): void {
    const item = this.itemOf(path);
    const problem = this.problemWith(path, answer);
    if (problem) {
      this.notify(`${path.label} ${problem}.`);
      this.doubt(path);
    } else if ('value' in answer) {
      const { value, ...marks } = answer;
      if (!item || !isItem(path) || path.field.type.kind === 'record')
        this.setFact(path, value, { ...marks, ...origin }, true);
      else {
        // A list of plain values is one statement, so it is rewritten with its other items.
        const items = (valueAt(this.factSet.facts(), item.list.steps) ?? []) as Json[];
        this.setFact(item.list, items.toSpliced(item.at, 1, value), { ...marks, ...origin }, true);
      }
    } else if ('unknown' in answer) {
      this.#makeUnknown(path);
      if (item) this.#keepItem(item.fact, 'answer');
      this.saved.skipped.push(pathText(path.steps));
    } else if ('count' in answer && answer.count > 0) this.#takeCount(path, answer.count, origin);
    else this.setFact(path, [], origin, true);
  }

  /**
   * Applies answers together, since only together may they meet a `require`. If they break one, nothing changes, and
   * this gives the fact at fault and the reason, as the rest of a sentence.
   */
  applyAnswers<Given extends GivenAnswer>(
    answers: readonly Given[],
    apply = ({ path, answer, origin }: Given) => this.applyAnswer(path, answer, origin),
  ): FactProblem | undefined {
    const [before, removals] = [this.namedKb.kb.requirements && structuredClone(this.saved), this.removed.length];
    answers.forEach(apply);
    const given = answers.flatMap(({ path, answer }) =>
      'value' in answer || 'count' in answer ? pathText(path.steps) : [],
    );
    const breach = this.factSet.breaches.find(({ fact }) =>
      given.some((each) => isWithin(each, fact) || isWithin(fact, each)),
    );
    if (!before || !breach) return undefined;
    const message = breachInWords(breach, this.factSet);
    Object.assign(this.saved, { assumptions: undefined }, before);
    this.#changeAssumptions((note) => note);
    this.removed.length = removals;
    return { fact: breach.fact, message };
  }

  confirm(): void {
    const open = this.saved.statements.filter(({ unconfirmed }) => unconfirmed);
    for (const statement of open) delete statement.unconfirmed;
    if (open.length > 0) this.record('fact', 'The facts are confirmed.');
  }
}
