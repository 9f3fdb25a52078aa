import { factInWords, someOf } from '../../analysis/examples/words.ts';
import { pathText } from '../../data/values/names.ts';
import type { Decision } from '../../engine/decision.ts';
import { type FactPath, valueAt } from '../../engine/facts/fact-paths.ts';
import { HornbookError } from '../../kb/errors.ts';
import { entry, exactNumber, type Json, type JsonObject, parseJson } from '../../kb/json.ts';
import type { Field } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { counted, listed, ticked } from '../../util/wording.ts';
import { otherCurrencyProblem } from '../answers/money.ts';
import type { ParsedAnswer } from '../answers/parsed-answer.ts';
import { isWithinItemLimit } from '../facts/fact-names.ts';
import {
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
import { type NamedKb, requireKb, titleOfKb } from '../facts/named-kb.ts';
import type { LogEntry, SavedConsultation, StatedFact } from '../facts/saved-consultation.ts';

type Origin = Omit<StatedFact, 'fact' | 'value'>;

/** A consultation's state, and the only place where its facts change. Each change is logged. */
export class ConsultationState {
  state: SavedConsultation;
  readonly topics: readonly NamedKb[];
  /** The items that were taken out of their lists, in that order, for whoever holds the paths of later ones. */
  readonly removed: ListItem[] = [];

  constructor(state: SavedConsultation, topics: readonly NamedKb[]) {
    this.state = state;
    this.topics = topics;
  }

  get topic(): NamedKb {
    if (this.state.kb === undefined) throw new HornbookError('choose a knowledge base first');
    return requireKb(this.topics, this.state.kb);
  }

  get inputs(): readonly Field[] {
    return this.topic.kb.inputs;
  }

  get book(): FactSet {
    return new FactSet(this.inputs, this.state.statements);
  }

  decide(facts: JsonObject = this.book.facts(), goal = this.state.goal): Decision {
    return this.topic.engine.decide(facts, { today: this.state.today, goal });
  }

  /** Every output that the facts settle, whatever the goal, with all the digits of its numbers. */
  conclusions(): JsonObject {
    const decision = this.topic.engine.decide(this.book.facts(), { today: this.state.today });
    return (parseJson(decision.toExactJSON()) as { values: JsonObject }).values;
  }

  /** A copy to suppose things in. What was looked up stays as it is, since only the changes are supposed. */
  hypotheticalCopy(): ConsultationState {
    const statements = this.state.statements.map(
      (each): StatedFact => ({ ...each, from: each.from === 'source' ? 'answer' : each.from }),
    );
    return new ConsultationState(
      structuredClone({ ...this.state, statements, told: [], log: [], replies: {} }),
      this.topics,
    );
  }

  record(kind: LogEntry['kind'], text: string): void {
    this.state.log.push({ at: new Date().toISOString(), kind, text });
  }

  /** Unless that was the last of its kind. A reply is given again once a fact has changed. */
  recordOnce(kind: LogEntry['kind'], text: string): void {
    const last = this.state.log.findLast((each) => each.kind === kind || (kind === 'reply' && each.kind === 'fact'));
    if (last?.text !== text) this.record(kind, text);
  }

  /** The rules may have changed since the consultation was saved. */
  reconcileWithRules(): void {
    const { state, topic } = this;
    const names = [...new Set(this.book.obsolete.map(({ fact }) => ticked(fact)))];
    const said = `The rules no longer take what was given for ${listed(names)}, so that does not count.`;
    if (names.length > 0 && !state.log.some(({ text }) => text === said)) this.record('notice', said);
    try {
      this.decide({});
    } catch (error) {
      if (!(error instanceof HornbookError)) throw error;
      this.record('notice', `The rules have changed, and ${error.message}.`);
      this.choose(topic, undefined);
    }
  }

  inheritFrom(earlier: ConsultationState, topic: NamedKb): void {
    const origin = earlier.topic.id;
    if (topic.id === origin) throw new HornbookError('pass this on to another knowledge base');
    this.choose(topic, undefined);
    this.state.acted = [...earlier.state.acted];
    const [facts, conclusions] = [earlier.book.facts(), earlier.conclusions()];
    for (const field of topic.kb.inputs) {
      const { name } = field;
      const from = Object.hasOwn(conclusions, name) ? 'conclusion' : 'carried';
      const value = entry(conclusions, name) ?? entry(facts, name);
      try {
        if (value !== undefined)
          this.setFact({ steps: [name], field, label: labelOf(field) }, value, { from, origin }, true);
      } catch (error) {
        if (!(error instanceof HornbookError)) throw error;
        this.record('notice', `Not taken over from ${origin}: ${error.message}.`);
      }
    }
  }

  choose(topic: NamedKb, goal: SavedConsultation['goal']): void {
    topic.engine.decide({}, { goal });
    // What was taken from a text was taken for the other rules.
    if (this.state.kb !== topic.id) this.#drop(({ from }) => from === 'text');
    Object.assign(this.state, { kb: topic.id, goal });
    const variable = topic.kb.variables.find(({ name }) => name === goal?.variable);
    let method = 'settle every output';
    if (variable && goal?.value === undefined) method = `settle ${labelOf(variable)}`;
    else if (variable)
      method = `test whether ${labelOf(variable)} is ${factInWords(variable.type, goal?.value ?? null)}`;
    this.record('chose', `Consulting “${titleOfKb(topic)}” to ${method}.`);
  }

  #drop(isGone: (statement: StatedFact) => boolean): void {
    this.#undermine(isGone);
    this.state.statements = this.state.statements.filter((each) => !isGone(each));
  }

  /** What was concluded or looked up from a fact cannot outlive it. */
  #undermine(isShaken: (statement: StatedFact) => boolean): void {
    const { state } = this;
    const first = state.statements.findIndex(isShaken);
    if (first < 0) return;
    const wasCarried = state.statements.some((each) => each.from === 'carried' && isShaken(each));
    const resting = state.statements.filter(
      (each, at) => !isShaken(each) && (each.from === 'conclusion' ? wasCarried : each.from === 'source' && at > first),
    );
    state.statements = state.statements.filter((each) => !resting.includes(each));
    state.fetched = state.fetched.filter((whole) => !resting.some(({ fact }) => isWithin(fact, whole)));
    if (resting.some(({ from }) => from === 'conclusion'))
      this.record('notice', 'The conclusions that were passed on may rest on that fact, so they no longer count.');
    if (resting.some(({ from }) => from === 'source'))
      this.record('source', 'What was looked up may rest on that fact, so it is looked up again if it is needed.');
  }

  /** Takes away what is said of a fact and its parts, and any "none" that it lies within. */
  #clear(fact: string, keeps: (statement: StatedFact) => boolean = () => false): void {
    const isNoneAbove = (each: StatedFact) =>
      isWithin(fact, each.fact) && (each.value === null || Array.isArray(each.value));
    this.#drop((each) => (isWithin(each.fact, fact) || isNoneAbove(each)) && !keeps(each));
    this.state.skipped = this.state.skipped.filter((each) => !isWithin(each, fact) && !isWithin(fact, each));
  }

  /** `replaces` is for a correction. Without it, another value for a known fact is a contradiction. */
  setFact(path: FactPath, given: Json, origin: Origin, replaces: boolean): void {
    const fact = pathText(path.steps);
    // The engine refuses a value that does not fit, in its own words.
    this.decide({ [fact]: given });
    // Only what survives being saved may count.
    const value = JSON.parse(
      JSON.stringify(given, (_, part) => (typeof part === 'bigint' ? exactNumber(`${part}`) : part)),
    );
    this.decide({ [fact]: value });
    if (replaces) this.#clear(fact);
    else if (
      this.state.statements.some((each) => each.fact === fact && isSameValue(path.field.type, each.value, value))
    )
      return;
    else if (origin.from !== 'source') this.#undermine((each) => each.fact === fact);
    this.state.skipped = this.state.skipped.filter((each) => each !== fact);
    this.state.statements.push(
      ...splitIntoFacts(path.steps, path.field.type, value).map((piece) => ({ ...piece, ...origin })),
    );
    this.record('fact', `${describeFact({ path, value })}${origin.quote ? `, from “${origin.quote}”` : ''}.`);
  }

  /** The innermost item that a path leads through or to. */
  itemOf(path: FactPath): ListItem | undefined {
    return itemsAlong(this.inputs, path).at(-1);
  }

  /** Says that an item is there, unless something else does. Or it would drop out of its list with the last that is known of it. */
  #keepItem(fact: string, from: StatedFact['from']): void {
    if (!this.state.statements.some((each) => isWithin(each.fact, fact)))
      this.state.statements.push({ fact, value: {}, from });
  }

  #makeUnknown(path: FactPath): void {
    const fact = pathText(path.steps);
    this.#clear(fact, (each) => !isWithin(each.fact, fact));
    this.record('fact', `${path.label} is unknown.`);
  }

  #removeAll(items: readonly ListItem[]): void {
    const { book } = this;
    const lengths = new Map<string, number>();
    for (const item of inRemovalOrder(items)) {
      const whole = pathText(item.list.steps);
      const length = lengths.get(whole) ?? book.lengthOf(item.list);
      const held = book.agreed.filter((each) => isWithin(each.fact, item.fact) && !isPresenceMarker(each));
      this.#remove(item, length, held);
      lengths.set(whole, length - 1);
    }
  }

  /** The items after it move up. A list that loses its only item is unknown, since nobody has said that there are none. */
  #remove(item: ListItem, length: number, held: readonly ResolvedFact[]): void {
    const { state } = this;
    const { list, at } = item;
    const whole = pathText(list.steps);
    const from = state.statements.find(({ fact }) => isWithin(fact, whole))?.from ?? 'answer';
    this.#undermine(({ fact }) => isWithin(fact, whole));
    state.statements = state.statements.flatMap((each) => {
      const fact = renumbered(each.fact, item);
      if (fact !== whole || !Array.isArray(each.value) || each.value.length === 0)
        return fact === undefined ? [] : { ...each, fact };
      return each.value.length > 1 ? { ...each, value: each.value.toSpliced(at, 1) } : [];
    });
    state.skipped = state.skipped.flatMap((fact) => renumbered(fact, item) ?? []);
    const outer = this.itemOf(list);
    if (length > 1 && item.path.field.type.kind === 'record')
      this.#keepItem(pathText([...list.steps, length - 2]), from);
    else if (outer) this.#keepItem(outer.fact, from);
    this.removed.push(item);
    this.record('fact', `${item.path.label} is removed.`);
    const left = length > 1 ? `which leaves ${counted(length - 1, 'item')}` : 'and it was the only one';
    const values = held.length > 0 ? ` It held ${someOf(held.map(describeValue))}.` : '';
    this.record('notice', `${item.path.label} is removed, ${left}.${values}`);
  }

  /** Makes facts unknown, and takes items out of their lists. Items are numbered as they were before any of this. */
  forget(...paths: FactPath[]): void {
    const { book } = this;
    const gone: ListItem[] = [];
    for (const path of paths) {
      const item = this.itemOf(path);
      const length = item ? book.lengthOf(item.list) : 0;
      if (item && isItem(path)) {
        if (item.at >= length)
          throw new HornbookError(`there is no ${item.path.label}: the list has ${counted(length, 'item')}`);
        gone.push(item);
        continue;
      }
      const ofItem = () => this.state.statements.filter(({ fact }) => item && isWithin(fact, item.fact));
      const before = ofItem();
      this.#makeUnknown(path);
      if (!item || item.at >= length || ofItem().length > 0) continue;
      // An item that only a text spoke for goes with the last of its facts that the user turns down.
      const isTurnedDown = before.length > 0 && before.every(({ from, unconfirmed }) => from === 'text' && unconfirmed);
      this.#keepItem(item.fact, before[0]?.from ?? 'text');
      if (isTurnedDown) gone.push(item);
    }
    this.#removeAll(gone);
  }

  /** A question that was passed over is asked again. */
  reopen(path: FactPath): void {
    const fact = pathText(path.steps);
    this.state.skipped = this.state.skipped.filter((each) => !isWithin(each, fact));
    this.record('fact', `${path.label} is unknown.`);
  }

  /** The items that must go for a list to have this many. Undefined if that takes a choice among them. */
  #surplusOf(list: FactPath, count: number): ListItem[] | undefined {
    const { book } = this;
    const surplus = book.lengthOf(list) - count;
    if (surplus <= 0) return [];
    const empty = book.emptyItemsOf(list);
    return empty.length >= surplus ? empty.slice(-surplus) : undefined;
  }

  /** Why an answer cannot be taken, in words that read on from the fact's label. */
  problemWith(path: FactPath, answer: ParsedAnswer): string | undefined {
    if (!isWithinItemLimit(path, this.state.statements.length))
      return 'is too far down its list; say first how many there are';
    const item = this.itemOf(path);
    if ('problem' in answer) return answer.problem;
    if (item && isItem(path) && path.field.type.kind !== 'record') {
      const length = this.book.lengthOf(item.list);
      if (item.at > length) return `is too far down its list, which has ${counted(length, 'item')}`;
      if ('unknown' in answer) return `needs a value; to take it out, ${howToRemove(path)}`;
    }
    if ('quote' in answer && answer.quote) return otherCurrencyProblem(path, answer.quote, this.book.agreed);
    if (!('count' in answer) || answer.count === 0 || this.#surplusOf(path, answer.count)) return undefined;
    const length = this.book.lengthOf(path);
    const last = this.itemOf({ ...path, steps: [...path.steps, length - 1] })?.path ?? path;
    return `has ${counted(length, 'item')}, and I cannot tell which to leave out; for example, ${howToRemove(last)}`;
  }

  #takeCount(list: FactPath, count: number, origin: Origin): void {
    const fact = pathText(list.steps);
    this.#removeAll(this.#surplusOf(list, count) ?? []);
    const length = this.book.lengthOf(list);
    // What was looked up or concluded from the list may rest on its length.
    if (count > length) this.#undermine((each) => isWithin(each.fact, fact));
    this.#clear(fact, (each) => positionIn(list, each.fact) !== undefined);
    // A count that is only a guess may be turned down, and must not take the items that were there before with it.
    for (let at = 0; at < count; at++)
      this.state.statements.push({
        fact: pathText([...list.steps, at]),
        value: {},
        ...(at < length ? { from: origin.from } : origin),
      });
    this.record('fact', `${list.label} has ${counted(count, 'item')}.`);
  }

  /** Takes what the user answered, or tells them why not. */
  applyAnswer(path: FactPath, answer: ParsedAnswer, origin: Origin = { from: 'answer' }): void {
    const item = this.itemOf(path);
    const problem = this.problemWith(path, answer);
    if (problem) this.record('notice', `${path.label} ${problem}.`);
    else if ('value' in answer) {
      const { value, ...marks } = answer;
      if (!item || !isItem(path) || path.field.type.kind === 'record')
        this.setFact(path, value, { ...marks, ...origin }, true);
      else {
        // A list of plain values is one statement, and its other items must outlast a change to this one.
        const items = (valueAt(this.book.facts(), item.list.steps) ?? []) as Json[];
        this.setFact(item.list, items.toSpliced(item.at, 1, value), { ...marks, ...origin }, true);
      }
    } else if ('unknown' in answer) {
      this.#makeUnknown(path);
      if (item) this.#keepItem(item.fact, 'answer');
      this.state.skipped.push(pathText(path.steps));
    } else if ('count' in answer && answer.count > 0) this.#takeCount(path, answer.count, origin);
    else this.setFact(path, [], origin, true);
  }

  confirm(): void {
    const open = this.state.statements.filter(({ unconfirmed }) => unconfirmed);
    for (const statement of open) delete statement.unconfirmed;
    if (open.length > 0) this.record('fact', 'The facts are confirmed.');
  }
}
