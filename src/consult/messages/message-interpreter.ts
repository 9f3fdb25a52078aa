import { pathText } from '../../data/values/names.ts';
import { type FactPath, findFact } from '../../engine/facts/fact-paths.ts';
import { type AnswerOptions, readAnswer, trimAnswer } from '../answers/answers.ts';
import { isPresenceMarker } from '../facts/fact-set.ts';
import { howToRemove, isItem } from '../facts/list-items.ts';
import { askableInputs, findKb, guessKb, type NamedKb } from '../facts/named-kb.ts';
import type { LogEntry, SavedConsultation, UserText } from '../facts/saved-consultation.ts';
import type { ModelSession } from '../prompts/ask-model.ts';
import { chooseKbAndGoal } from '../prompts/choose-kb.ts';
import { applyAnswer } from '../state/apply-answers.ts';
import type { ConsultationState } from '../state/consultation-state.ts';
import { forgetFacts } from '../state/forget-facts.ts';
import { type ConsultationStatus, type DisplayedFact, type InterviewQuestion, offeredIn } from '../state/status.ts';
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

/** Applies a user's message to a consultation. The model is asked only if the message cannot be parsed directly. */
export class MessageInterpreter {
  readonly #state: ConsultationState;
  readonly #answerOptions: AnswerOptions;
  readonly texts: TextReader;

  constructor(state: ConsultationState, answerOptions: AnswerOptions, session: ModelSession | undefined) {
    this.#state = state;
    this.#answerOptions = answerOptions;
    this.texts = new TextReader(state, answerOptions, session);
  }

  get #howToChange(): string {
    const [example] = askableInputs(this.#state.namedKb);
    return `Give or change a fact like this: “${example?.label ?? example?.name}: …”.`;
  }

  /**
   * Takes the facts from a text, and logs a notice if the model failed, or if the text gave neither a fact nor a goal.
   */
  async #takeFacts(userText: UserText, context: TextContext = {}, hasSetGoal = false): Promise<void> {
    const { texts } = this;
    const state = this.#state;
    const { log, statements } = state.saved;
    const start = log.length;
    const wasUseful = statements.some(({ from, quote }) => from === 'text' && quote && userText.text.includes(quote));
    const isUseful = await texts.takeFacts(userText, context);
    const why = texts.hasFailed ? 'failed' : texts.hasModel ? 'empty' : 'no model';
    if (why !== 'failed' && context.isReadAgain && wasUseful && !log.slice(start).some(isAboutFact))
      state.notify(`That reading${texts.hasModel ? '' : ', without a model,'} found nothing new.`);
    else if (why === 'failed' || !(isUseful || hasSetGoal))
      state.notify(unreadNotice(userText, why, this.#howToChange));
  }

  /** Choosing another knowledge base makes every earlier text be read again. */
  async choose(namedKb: NamedKb, goal: SavedConsultation['goal']): Promise<void> {
    const { saved } = this.#state;
    const isOther = saved.kb !== namedKb.id;
    const hadFacts = saved.statements.some(({ from }) => from === 'text');
    this.#state.choose(namedKb, goal);
    if (!isOther) return;
    // A message that only picked the knowledge base need not hold any facts.
    const needsNoFacts = !hadFacts && !this.texts.hasModel;
    for (const userText of saved.told)
      await this.#takeFacts(userText, {}, goal !== undefined || (needsNoFacts && !userText.name));
  }

  async #route({ text, name }: UserText): Promise<void> {
    const { namedKbs } = this.#state;
    const routed = await this.texts.withModel((session) => chooseKbAndGoal(text, namedKbs, session));
    const namedKb = routed ? routed.namedKb : guessKb(namedKbs, text);
    if (namedKb) await this.choose(namedKb, name === undefined && ASKS.test(text) ? routed?.goal : undefined);
  }

  /** Stores a text as the latest, and returns whether it was stored already. */
  #rememberText(userText: UserText): boolean {
    const { saved } = this.#state;
    const others = saved.told.filter(({ text, name }) => text !== userText.text || name !== userText.name);
    const isAgain = others.length < saved.told.length;
    saved.told = [...others, userText];
    return isAgain;
  }

  async read(userText: UserText): Promise<void> {
    const isReadAgain = this.#rememberText(userText);
    await (this.#state.saved.kb === undefined ? this.#route(userText) : this.#takeFacts(userText, { isReadAgain }));
  }

  /** A message may also ask a question of the rules, which becomes the goal. */
  async #readMessage(userText: UserText, context: TextContext): Promise<void> {
    const state = this.#state;
    const { text } = userText;
    const { goal } =
      (ASKS.test(text) && (await this.texts.withModel((session) => chooseKbAndGoal(text, [state.namedKb], session)))) ||
      {};
    if (goal) state.choose(state.namedKb, goal);
    await this.#takeFacts(userText, context, goal !== undefined);
  }

  /** Another reading adds to the facts. Where it differs from them, the user is asked. */
  async readAgain(userText: UserText, { stage, questions }: ConsultationStatus): Promise<void> {
    const { log, kb } = this.#state.saved;
    this.#rememberText(userText);
    if (kb === undefined) return this.#route(userText);
    const saidAt = log.findLastIndex(({ kind, text }) => kind === 'said' && text === userText.text);
    const [firstFact, lastFact] = [log.findIndex(isAboutFact), log.findLastIndex(isAboutFact)];
    // Once a fact has changed, the current question is not the one that the message answered.
    const isLatest = userText.name === undefined && lastFact < saidAt;
    const question = isLatest && firstFact >= 0 && stage === 'ask' ? questions[0] : undefined;
    await (isLatest
      ? this.#readMessage(userText, { question, isReadAgain: true })
      : this.#takeFacts(userText, { isReadAgain: true }));
  }

  /**
   * The index of the last log entry about a fact, or about a record or list that holds it. Only the log has answers and
   * skips in one order.
   */
  #lastLoggedAt({ steps }: FactPath): number {
    const { namedKb, saved } = this.#state;
    const labels = steps.map((_, at) => findFact(namedKb.kb.inputs, pathText(steps.slice(0, at + 1)))?.label);
    const openings = labels.flatMap((label) => [`${label} is `, `${label} has `]);
    return saved.log.findLastIndex(
      ({ kind, text }) => kind === 'fact' && openings.some((each) => text.startsWith(each)),
    );
  }

  #goBack(): void {
    const state = this.#state;
    const { factSet } = state;
    const skipped = findFact(state.inputs, state.saved.skipped.at(-1) ?? '');
    const answered = factSet.agreed.findLast(({ from }) => from === 'answer');
    const counted = answered && isPresenceMarker(answered) && isItem(answered.path) && state.itemOf(answered.path);
    const path = counted ? counted.list : answered?.path;
    // Otherwise a user who wants a removed item back would lose an answer as well.
    if (state.saved.log.findLast(isAboutFact)?.text.endsWith(' is removed.'))
      state.notify('A removal cannot be taken back. Say how many items there are, and give that one again.');
    else if (skipped && (!path || this.#lastLoggedAt(skipped) > this.#lastLoggedAt(path))) state.reopen(skipped);
    else if (!path) state.notify('There is no answer to take back.');
    // Undoing a list's length must not lose what is known of its items.
    else if (counted && factSet.emptyItemsOf(path).length < factSet.lengthOf(path))
      state.notify(`${path.label} holds other facts too. To take an item out, ${howToRemove(counted.path)}.`);
    else forgetFacts(state, path);
  }

  /** Handles a message such as "remove bill 2", and returns whether it was one. */
  #removeItem(words: string, question: InterviewQuestion | undefined): boolean {
    const state = this.#state;
    const { inputs, factSet } = state;
    const asked = question && findFact(inputs, question.fact);
    const meant = parseRemoval(words, inputs, factSet, asked && state.itemOf(asked));
    if (meant && 'item' in meant) forgetFacts(state, meant.item);
    else if (meant) state.notify(meant.problem);
    return meant !== undefined;
  }

  /** Handles yes, no or "I don't know" about the assumptions as a whole, and returns whether it was one of these. */
  #answerOffer(words: string, assumed: readonly DisplayedFact[]): boolean {
    const state = this.#state;
    const paths = assumed.flatMap(({ fact }) => findFact(state.inputs, fact) ?? []);
    const isUnknown = words !== '' && 'unknown' in readAnswer(words, { type: { kind: 'boolean' } }, {});
    if (AGREES.test(words)) state.acceptAssumptions();
    else if (isUnknown && paths[0] && !paths[1]) applyAnswer(state, paths[0], { unknown: true });
    else if (isUnknown || DISAGREES.test(words)) state.doubt(...paths);
    else return false;
    return true;
  }

  /** Whether the text is just one of the answers on offer, whatever else it may look like. */
  static isOffered = (text: string, { stage, questions: [first] }: ConsultationStatus): boolean =>
    stage === 'ask' && !!first?.choices.some((choice) => choice.toLowerCase() === text.trim().toLowerCase());

  async interpret(text: string, status: ConsultationStatus): Promise<void> {
    const state = this.#state;
    const { saved, namedKbs } = state;
    const { stage, questions } = status;
    const words = trimAnswer(text);
    const isOffered = MessageInterpreter.isOffered(text, status);
    const again = isOffered ? undefined : textsToReadAgainIn(words, saved.told);
    if (again?.length === 0) return state.notify('There is no story or document to read again.');
    for (const userText of again ?? []) await this.readAgain(userText, status);
    if (again) return;
    if (stage === 'choose') {
      const namedKb = findKb(namedKbs, words.replace(/^["“]|["”]$/g, ''));
      return namedKb ? this.choose(namedKb, undefined) : words ? this.read({ text }) : undefined;
    }
    const assumed = offeredIn(status);
    if (assumed.length > 0 && this.#answerOffer(words, assumed)) return;
    const isConfirming = stage === 'confirm' && assumed.length === 0;
    if (isConfirming && AGREES.test(words)) return state.confirm();
    if (isConfirming && (DISAGREES.test(words) || GOES_BACK.test(words))) {
      const unconfirmed = state.factSet.agreed.filter(({ unconfirmed }) => unconfirmed);
      const guesses = unconfirmed.filter(({ from }) => from === 'answer');
      if (guesses.length > 0) return forgetFacts(state, ...guesses.map(({ path }) => path));
      const item = unconfirmed.flatMap(({ path }) => state.itemOf(path) ?? []).at(-1);
      const orRemove = item ? ` To take an item out, ${howToRemove(item.path)}.` : '';
      return state.notify(`${this.#howToChange}${orRemove} For another reading, say “read it again”.`);
    }
    const question = stage === 'ask' ? questions[0] : undefined;
    if (GOES_BACK.test(words) && !question?.choices.includes(words)) return this.#goBack();
    if (!isOffered && this.#removeItem(words, question)) return;
    const taken = applyTypedAnswer(state, text, question, this.#answerOptions, this.texts.hasModel);
    // Store the message, so that a model can later read the rest of it.
    if (taken === 'in part') this.#rememberText({ text });
    if (taken || words === '') return;

    // The opening story answers no question, although one is on offer.
    const answered = saved.log.some(isAboutFact) ? question : undefined;
    const corrects = isConfirming || CORRECTS.test(text);
    await this.#readMessage({ text }, { question: answered, corrects, isReadAgain: this.#rememberText({ text }) });
  }
}
