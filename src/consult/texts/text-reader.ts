import { shortened } from '../../data/values/cell-text.ts';
import { pathText } from '../../data/values/names.ts';
import { respeltKeyAt } from '../../data/values/respelt-keys.ts';
import { valueAt } from '../../engine/facts/fact-paths.ts';
import { ModelError } from '../../llm/model-error.ts';
import { messageOf } from '../../util/catching.ts';
import { type AnswerOptions, readAnswer } from '../answers/answers.ts';
import { otherCurrencyProblem } from '../answers/money.ts';
import { describeFact, isPresenceMarker, isSameValue } from '../facts/fact-set.ts';
import { howToRemove } from '../facts/list-items.ts';
import { askableInputs } from '../facts/named-kb.ts';
import type { UserText } from '../facts/saved-consultation.ts';
import type { ModelSession } from '../prompts/ask-model.ts';
import { type ExtractedFact, extractFacts, longestSection, sectionsOf } from '../prompts/extract-facts.ts';
import { applyAnswer } from '../state/apply-answers.ts';
import type { ConsultationState } from '../state/consultation-state.ts';
import type { InterviewQuestion } from '../state/status.ts';
import { type CheckedFact, checkClaims, claimsInForm } from './check-claims.ts';
import { dropUnsupportedItems } from './claimed-items.ts';

export interface TextContext {
  /** The question that the text may answer. */
  question?: InterviewQuestion | undefined;
  /** Whether its facts replace those that were given before. */
  corrects?: boolean;
  /** The user wants another reading, so no earlier reply of the model will do. */
  isReadAgain?: boolean;
}

/** Takes the facts from stories and documents, for one step of a consultation. */
export class TextReader {
  readonly #state: ConsultationState;
  readonly #answerOptions: AnswerOptions;
  #session: ModelSession | undefined;
  /** Once the model has failed, it is not asked again in this step. */
  hasFailed = false;

  constructor(state: ConsultationState, answerOptions: AnswerOptions, session: ModelSession | undefined) {
    this.#state = state;
    this.#answerOptions = answerOptions;
    this.#session = session;
  }

  get hasModel(): boolean {
    return this.#session !== undefined;
  }

  /** Undefined if there is no model, or it fails. */
  async withModel<T>(work: (session: ModelSession) => Promise<T>): Promise<T | undefined> {
    try {
      return this.#session && (await work(this.#session));
    } catch (error) {
      this.#session?.signal?.throwIfAborted();
      if (error instanceof ModelError && error.fault === 'cancelled') throw error;
      [this.#session, this.hasFailed] = [undefined, true];
      const reason = messageOf(error).replace(/\.$/, '');
      this.#state.notify(`The model failed, so we go on without it: ${reason}.`);
      return undefined;
    }
  }

  /** Extracts and checks the facts in one section of a text, without changing the consultation. */
  async check(
    section: string,
    { question, isReadAgain = false }: TextContext = {},
    whole: UserText = { text: section },
  ): Promise<CheckedFact[]> {
    const { namedKb, factSet } = this.#state;
    const inputs = askableInputs(namedKb);
    const answerOptions = whole.name === undefined ? this.#answerOptions : { ...this.#answerOptions, today: undefined };
    const checked = (claims: ExtractedFact[]) => {
      const all = checkClaims(claims, section, whole.text, inputs, answerOptions);
      return dropUnsupportedItems(all, inputs, factSet, isReadAgain);
    };
    const context = {
      known: factSet.displayed.map((each) => `- ${each.fact}: ${describeFact(each)}`),
      asked: question && `${question.ask} (${question.fact})`,
      isUseful: (claims: ExtractedFact[]) => checked(claims).some(({ is }) => is === 'stated'),
    };
    const claims = await this.withModel((session) =>
      extractFacts(section, namedKb, context, { ...session, isReadAgain }),
    );
    return checked(claims ?? claimsInForm(section, inputs));
  }

  #reject(rejected: CheckedFact & { is: 'rejected' }): void {
    const { path, claim } = rejected;
    const answer = path && readAnswer(claim.value, path.field, this.#answerOptions);
    const isKnown = this.#state.factSet.agreed.some(
      ({ fact, value, path }) =>
        fact === claim.fact && answer && 'value' in answer && isSameValue(path.field.type, value, answer.value),
    );
    if (!isKnown) this.#state.notify(`Not taken: ${rejectionInWords(rejected)}.`);
    if (path) this.#state.doubt(path);
  }

  /** Adds the facts in a text to the consultation, and returns whether there were any. */
  async takeFacts(userText: UserText, context: TextContext = {}): Promise<boolean> {
    const state = this.#state;
    const { question, corrects = false } = context;
    const replaced = new Set<string>();
    let isUseful = false;
    const room = this.#session ? longestSection(state.namedKb, this.#session) : userText.text.length;
    for (const section of sectionsOf(userText.text, room)) {
      for (const checked of await this.check(section, context, userText)) {
        if (checked.is === 'rejected') {
          this.#reject(checked);
          continue;
        }
        const { path, quote } = checked;
        const fact = pathText(path.steps);
        if (checked.is === 'unknown') {
          const wasGiven = state.factSet.agreed.some((each) => each.fact === fact);
          if (quote !== '') state.doubt(path);
          // A model tends to call whatever it did not find unknown, which is not the user's "I don't know".
          if (quote === '' || (fact !== question?.fact && !wasGiven)) continue;
          if (corrects || !wasGiven) applyAnswer(state, path, { unknown: true });
          else
            state.notify(
              `${path.label} is called unknown here, but was given. To withdraw it, say “${path.label}: unknown”.`,
            );
        } else {
          const origin = { from: 'text', quote, origin: userText.name, unconfirmed: true } as const;
          const clash =
            otherCurrencyProblem(path, quote, state.factSet.agreed) ??
            respeltKeyAt(state.namedKb.kb, path.steps, checked.value);
          const owner = state.itemOf(path);
          if (clash) {
            state.notify(`Not taken: ${path.label} ${clash}.`);
            if (owner) state.setFact(owner.path, {}, origin, false);
            state.doubt(path);
            isUseful = true;
            continue;
          }
          const isThere = isPresenceMarker(checked) && valueAt(state.factSet.facts(), path.steps);
          const replaces = (corrects || fact === question?.fact) && !replaced.has(fact) && !isThere;
          state.setFact(path, checked.value, origin, replaces);
          replaced.add(fact);
          const item = corrects && checked.count !== undefined ? state.itemOf(path) : undefined;
          if (item && item.at + 1 === checked.count && state.factSet.lengthOf(item.list) > checked.count)
            state.notify(`${item.list.label} has more items than “${quote}”. To take one out, ${howToRemove(path)}.`);
        }
        isUseful = true;
      }
    }
    return isUseful;
  }
}

export const rejectionInWords = ({ path, claim, reason }: CheckedFact & { is: 'rejected' }): string =>
  `${path?.label ?? shortened(claim.fact)} as “${shortened(claim.value)}”, because ${reason}`;
