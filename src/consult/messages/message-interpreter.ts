import { pathText } from '../../data/values/names.ts';
import { type FactPath, findFact } from '../../engine/facts/fact-paths.ts';
import { type AnswerOptions, trimAnswer } from '../answers/answers.ts';
import { isPresenceMarker } from '../facts/fact-set.ts';
import { howToRemove, isItem } from '../facts/list-items.ts';
import { askableInputs, findKb, guessKb, type NamedKb } from '../facts/named-kb.ts';
import type { LogEntry, SavedConsultation, UserText } from '../facts/saved-consultation.ts';
import type { ModelSession } from '../prompts/ask-model.ts';
import { chooseKbAndGoal } from '../prompts/choose-kb.ts';
import type { ConsultationState } from '../state/consultation-state.ts';
import type { ConsultationStatus, InterviewQuestion } from '../state/status.ts';
import { textsToReadAgainIn, unreadNotice } from '../texts/read-again.ts';
import { type TextContext, TextReader } from '../texts/text-reader.ts';
import { parseRemoval } from './remove-item.ts';
import { applyTypedAnswer } from './typed-answers.ts';

const AGREES =
  /^(y|yes|yep|yeah|ok|okay|right|correct|confirm(ed)?|(yes,? )?(that('s| is)|it('s| is)|all) (all )?(right|correct))$/i;
const DISAGREES = /^(n|no|nope|wrong|not quite)$/i;
const GOES_BACK = /^(go )?back$|^undo$/i;
const CORRECTS = /^\W*(actually|sorry|correction|oops|wait|i mean|make that|change)\b/i;
const ASKS = /\?|\b(whether|tell me)\b/i;

const isAboutFact = ({ kind }: LogEntry): boolean => kind === 'fact';

/** Makes out what a person's words mean for a consultation. A model is asked only where our own reading fails. */
export class MessageInterpreter {
  readonly #dossier: ConsultationState;
  readonly #reading: AnswerOptions;
  readonly texts: TextReader;

  constructor(dossier: ConsultationState, reading: AnswerOptions, asking: ModelSession | undefined) {
    this.#dossier = dossier;
    this.#reading = reading;
    this.texts = new TextReader(dossier, reading, asking);
  }

  get #howToChange(): string {
    const [example] = askableInputs(this.#dossier.topic);
    return `Give or change a fact like this: “${example?.label ?? example?.name}: …”.`;
  }

  /** Says so if the text came to nothing, or the model failed before its end. `hasSetGoal` is a use of it too. */
  async #takeFacts(told: UserText, circumstances: TextContext = {}, hasSetGoal = false): Promise<void> {
    const { texts } = this;
    const dossier = this.#dossier;
    const { log, statements } = dossier.state;
    const start = log.length;
    const wasOfUse = statements.some(({ from, quote }) => from === 'text' && quote && told.text.includes(quote));
    const isOfUse = await texts.takeFacts(told, circumstances);
    const why = texts.hasFailed ? 'failed' : texts.hasModel ? 'empty' : 'no model';
    if (why !== 'failed' && circumstances.isReadAgain && wasOfUse && !log.slice(start).some(isAboutFact))
      dossier.record('notice', `That reading${texts.hasModel ? '' : ', without a model,'} found nothing new.`);
    else if (why === 'failed' || !(isOfUse || hasSetGoal))
      dossier.record('notice', unreadNotice(told, why, this.#howToChange));
  }

  /** With other rules, all that was told is read again. */
  async choose(topic: NamedKb, goal: SavedConsultation['goal']): Promise<void> {
    const { state } = this.#dossier;
    const isOther = state.kb !== topic.id;
    const hadFacts = state.statements.some(({ from }) => from === 'text');
    this.#dossier.choose(topic, goal);
    if (!isOther) return;
    // Words that only chose the rules need hold no facts.
    const isExcused = !hadFacts && !this.texts.hasModel;
    for (const told of state.told) await this.#takeFacts(told, {}, goal !== undefined || (isExcused && !told.name));
  }

  async #route({ text, name }: UserText): Promise<void> {
    const { topics } = this.#dossier;
    const routed = await this.texts.withModel((asking) => chooseKbAndGoal(text, topics, asking));
    const topic = routed ? routed.topic : guessKb(topics, text);
    if (topic) await this.choose(topic, name === undefined && ASKS.test(text) ? routed?.goal : undefined);
  }

  /** Keeps a text, once, and gives whether it had been told before. */
  #keep(told: UserText): boolean {
    const { state } = this.#dossier;
    const others = state.told.filter(({ text, name }) => text !== told.text || name !== told.name);
    const isAgain = others.length < state.told.length;
    state.told = [...others, told];
    return isAgain;
  }

  async read(told: UserText): Promise<void> {
    const isReadAgain = this.#keep(told);
    await (this.#dossier.state.kb === undefined ? this.#route(told) : this.#takeFacts(told, { isReadAgain }));
  }

  /** A message may also ask a question of the rules, which becomes the goal. */
  async #readMessage(told: UserText, circumstances: TextContext): Promise<void> {
    const dossier = this.#dossier;
    const { text } = told;
    const { goal } =
      (ASKS.test(text) && (await this.texts.withModel((asking) => chooseKbAndGoal(text, [dossier.topic], asking)))) ||
      {};
    if (goal) dossier.choose(dossier.topic, goal);
    await this.#takeFacts(told, circumstances, goal !== undefined);
  }

  /** Another reading adds to the facts. Where it differs from them, the user is asked. */
  async readAgain(told: UserText, { stage, questions }: ConsultationStatus): Promise<void> {
    const { log, kb } = this.#dossier.state;
    this.#keep(told);
    if (kb === undefined) return this.#route(told);
    const saidAt = log.findLastIndex(({ kind, text }) => kind === 'said' && text === told.text);
    const [firstFact, lastFact] = [log.findIndex(isAboutFact), log.findLastIndex(isAboutFact)];
    // Once a fact has changed, the question in hand is no longer the one that the message replied to.
    const isLatest = told.name === undefined && lastFact < saidAt;
    const question = isLatest && firstFact >= 0 && stage === 'ask' ? questions[0] : undefined;
    await (isLatest
      ? this.#readMessage(told, { question, isReadAgain: true })
      : this.#takeFacts(told, { isReadAgain: true }));
  }

  /** Where the log last speaks of a fact, or of a whole that it was given in. Only the log keeps answers and skips in one order. */
  #lastHeardOf({ steps }: FactPath): number {
    const { topic, state } = this.#dossier;
    const labels = steps.map((_, at) => findFact(topic.kb.inputs, pathText(steps.slice(0, at + 1)))?.label);
    const openings = labels.flatMap((label) => [`${label} is `, `${label} has `]);
    return state.log.findLastIndex(
      ({ kind, text }) => kind === 'fact' && openings.some((each) => text.startsWith(each)),
    );
  }

  #goBack(): void {
    const dossier = this.#dossier;
    const { book } = dossier;
    const skipped = findFact(dossier.inputs, dossier.state.skipped.at(-1) ?? '');
    const answered = book.agreed.findLast(({ from }) => from === 'answer');
    const counted = answered && isPresenceMarker(answered) && isItem(answered.path) && dossier.itemOf(answered.path);
    const path = counted ? counted.list : answered?.path;
    // Or the user who regrets a removal would lose an answer as well.
    if (dossier.state.log.findLast(isAboutFact)?.text.endsWith(' is removed.'))
      dossier.record(
        'notice',
        'A removal cannot be taken back. Say how many items there are, and give that one again.',
      );
    else if (skipped && (!path || this.#lastHeardOf(skipped) > this.#lastHeardOf(path))) dossier.reopen(skipped);
    else if (!path) dossier.record('notice', 'There is no answer to take back.');
    // Taking back how many there are must not cost what is known of them.
    else if (counted && book.emptyItemsOf(path).length < book.lengthOf(path))
      dossier.record(
        'notice',
        `${path.label} holds other facts too. To take an item out, ${howToRemove(counted.path)}.`,
      );
    else dossier.forget(path);
  }

  /** Gives whether the words were such as "remove bill 2". */
  #removeItem(words: string, question: InterviewQuestion | undefined): boolean {
    const dossier = this.#dossier;
    const { inputs, book } = dossier;
    const asked = question && findFact(inputs, question.fact);
    const meant = parseRemoval(words, inputs, book, asked && dossier.itemOf(asked));
    if (meant && 'item' in meant) dossier.forget(meant.item);
    else if (meant) dossier.record('notice', meant.problem);
    return meant !== undefined;
  }

  /** Whether the text is just one of the answers on offer, whatever else it may look like. */
  static isOffered = (text: string, { stage, questions: [first] }: ConsultationStatus): boolean =>
    stage === 'ask' && !!first?.choices.some((choice) => choice.toLowerCase() === text.trim().toLowerCase());

  async interpret(text: string, standing: ConsultationStatus): Promise<void> {
    const dossier = this.#dossier;
    const { state, topics } = dossier;
    const { stage, questions } = standing;
    const words = trimAnswer(text);
    const isOffered = MessageInterpreter.isOffered(text, standing);
    const again = isOffered ? undefined : textsToReadAgainIn(words, state.told);
    if (again?.length === 0) return dossier.record('notice', 'There is no story or document to read again.');
    for (const told of again ?? []) await this.readAgain(told, standing);
    if (again) return;
    if (stage === 'choose') {
      const topic = findKb(topics, words.replace(/^["“]|["”]$/g, ''));
      return topic ? this.choose(topic, undefined) : words ? this.read({ text }) : undefined;
    }
    if (stage === 'confirm' && AGREES.test(words)) return dossier.confirm();
    if (stage === 'confirm' && (DISAGREES.test(words) || GOES_BACK.test(words))) {
      const unconfirmed = dossier.book.agreed.filter(({ unconfirmed }) => unconfirmed);
      const guesses = unconfirmed.filter(({ from }) => from === 'answer');
      if (guesses.length > 0) return dossier.forget(...guesses.map(({ path }) => path));
      const item = unconfirmed.flatMap(({ path }) => dossier.itemOf(path) ?? []).at(-1);
      const orRemove = item ? ` To take an item out, ${howToRemove(item.path)}.` : '';
      return dossier.record('notice', `${this.#howToChange}${orRemove} For another reading, say “read it again”.`);
    }
    const question = stage === 'ask' ? questions[0] : undefined;
    if (GOES_BACK.test(words) && !question?.choices.includes(words)) return this.#goBack();
    if (!isOffered && this.#removeItem(words, question)) return;
    const taken = applyTypedAnswer(dossier, text, question, this.#reading, this.texts.hasModel);
    // What else it says can then be read by a model later.
    if (taken === 'in part') this.#keep({ text });
    if (taken || words === '') return;

    // The opening story answers no question, although one is on offer.
    const answered = state.log.some(isAboutFact) ? question : undefined;
    const corrects = stage === 'confirm' || CORRECTS.test(text);
    await this.#readMessage({ text }, { question: answered, corrects, isReadAgain: this.#keep({ text }) });
  }
}
