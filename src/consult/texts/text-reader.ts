import { shortened } from '../../data/values/cell-text.ts';
import { pathText } from '../../data/values/names.ts';
import { valueAt } from '../../engine/facts/fact-paths.ts';
import { ModelError } from '../../llm/model-error.ts';
import { type AnswerOptions, readAnswer } from '../answers/answers.ts';
import { otherCurrencyProblem } from '../answers/money.ts';
import { describeFact, isPresenceMarker, isSameValue } from '../facts/fact-set.ts';
import { howToRemove } from '../facts/list-items.ts';
import { askableInputs } from '../facts/named-kb.ts';
import type { UserText } from '../facts/saved-consultation.ts';
import type { ModelSession } from '../prompts/ask-model.ts';
import { type ExtractedFact, extractFacts, longestSection, sectionsOf } from '../prompts/extract-facts.ts';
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
  readonly #dossier: ConsultationState;
  readonly #reading: AnswerOptions;
  #asking: ModelSession | undefined;
  /** Once the model has failed, it is not asked again in this step. */
  hasFailed = false;

  constructor(dossier: ConsultationState, reading: AnswerOptions, asking: ModelSession | undefined) {
    this.#dossier = dossier;
    this.#reading = reading;
    this.#asking = asking;
  }

  get hasModel(): boolean {
    return this.#asking !== undefined;
  }

  /** Undefined if there is no model, or it fails. */
  async withModel<T>(work: (asking: ModelSession) => Promise<T>): Promise<T | undefined> {
    try {
      return this.#asking && (await work(this.#asking));
    } catch (error) {
      this.#asking?.signal?.throwIfAborted();
      if (error instanceof ModelError && error.fault === 'cancelled') throw error;
      [this.#asking, this.hasFailed] = [undefined, true];
      const reason = (error instanceof Error ? error.message : String(error)).replace(/\.$/, '');
      this.#dossier.record('notice', `The model failed, so we go on without it: ${reason}.`);
      return undefined;
    }
  }

  /** What one section of a text says, checked but not taken. */
  async check(
    section: string,
    { question, isReadAgain = false }: TextContext = {},
    whole: UserText = { text: section },
  ): Promise<CheckedFact[]> {
    const { topic, book } = this.#dossier;
    const inputs = askableInputs(topic);
    const reading = whole.name === undefined ? this.#reading : { ...this.#reading, today: undefined };
    const checked = (claims: ExtractedFact[]) =>
      dropUnsupportedItems(checkClaims(claims, section, whole.text, inputs, reading), inputs, book, isReadAgain);
    const context = {
      known: book.displayed.map((each) => `- ${each.fact}: ${describeFact(each)}`),
      asked: question && `${question.ask} (${question.fact})`,
      isOfUse: (claims: ExtractedFact[]) => checked(claims).some(({ is }) => is === 'stated'),
    };
    const claims = await this.withModel((asking) => extractFacts(section, topic, context, { ...asking, isReadAgain }));
    return checked(claims ?? claimsInForm(section, inputs));
  }

  #reject(rejected: CheckedFact & { is: 'rejected' }): void {
    const { path, claim } = rejected;
    const answer = path && readAnswer(claim.value, path.field, this.#reading);
    const isKnown = this.#dossier.book.agreed.some(
      ({ fact, value, path }) =>
        fact === claim.fact && answer && 'value' in answer && isSameValue(path.field.type, value, answer.value),
    );
    if (!isKnown) this.#dossier.record('notice', `Not taken: ${rejectionInWords(rejected)}.`);
  }

  /** Gives whether the text said anything about a fact. */
  async takeFacts(told: UserText, circumstances: TextContext = {}): Promise<boolean> {
    const dossier = this.#dossier;
    const { question, corrects = false } = circumstances;
    const replaced = new Set<string>();
    let isOfUse = false;
    const room = this.#asking ? longestSection(dossier.topic, this.#asking) : told.text.length;
    for (const section of sectionsOf(told.text, room)) {
      for (const checked of await this.check(section, circumstances, told)) {
        if (checked.is === 'rejected') {
          this.#reject(checked);
          continue;
        }
        const { path, quote } = checked;
        const fact = pathText(path.steps);
        if (checked.is === 'unknown') {
          const isDoubted = dossier.book.agreed.some((each) => each.fact === fact);
          // A model is apt to call all that it did not find unknown, which is not the user's "I don't know".
          if (quote === '' || (fact !== question?.fact && !isDoubted)) continue;
          if (corrects || !isDoubted) dossier.applyAnswer(path, { unknown: true });
          else
            dossier.record(
              'notice',
              `${path.label} is called unknown here, but was given. To withdraw it, say “${path.label}: unknown”.`,
            );
        } else {
          const origin = { from: 'text', quote, origin: told.name, unconfirmed: true } as const;
          const clash = otherCurrencyProblem(path, quote, dossier.book.agreed);
          const owner = dossier.itemOf(path);
          if (clash && owner) {
            dossier.record('notice', `Not taken: ${path.label} ${clash}.`);
            dossier.setFact(owner.path, {}, origin, false);
            isOfUse = true;
            continue;
          }
          const isThere = isPresenceMarker(checked) && valueAt(dossier.book.facts(), path.steps);
          const replaces = (corrects || fact === question?.fact) && !replaced.has(fact) && !isThere;
          dossier.setFact(path, checked.value, origin, replaces);
          replaced.add(fact);
          const item = corrects && checked.count !== undefined ? dossier.itemOf(path) : undefined;
          if (item && item.at + 1 === checked.count && dossier.book.lengthOf(item.list) > checked.count)
            dossier.record(
              'notice',
              `${item.list.label} has more items than “${quote}”. To take one out, ${howToRemove(path)}.`,
            );
        }
        isOfUse = true;
      }
    }
    return isOfUse;
  }
}

export const rejectionInWords = ({ path, claim, reason }: CheckedFact & { is: 'rejected' }): string =>
  `${path?.label ?? shortened(claim.fact)} as “${shortened(claim.value)}”, because ${reason}`;
