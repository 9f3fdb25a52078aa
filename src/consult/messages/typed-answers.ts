import { pathText } from '../../data/values/names.ts';
import { findFact } from '../../engine/facts/fact-paths.ts';
import type { Field, Type } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { type AnswerOptions, parseNamedFacts, readAnswer } from '../answers/answers.ts';
import type { ParsedAnswer } from '../answers/parsed-answer.ts';
import { stemsOf, wordingsOf } from '../facts/fact-names.ts';
import { applyAnswers, type GivenAnswer } from '../state/apply-answers.ts';
import type { ConsultationState } from '../state/consultation-state.ts';
import type { InterviewQuestion } from '../state/status.ts';

/** Any message would be a valid value of such a type. */
const isFreeText = (type: Type): boolean =>
  type.kind === 'list' ? isFreeText(type.item) : type.kind === 'text' && !type.choices;

/** "No, it was amateur sport" may correct an earlier answer, and not answer this question at all. */
function mentionsAnotherInput(text: string, asked: Field, inputs: readonly Field[]): boolean {
  const own = stemsOf(wordingsOf(asked).join(' '));
  const said = stemsOf(text).filter((stem) => !own.includes(stem));
  const names = inputs.flatMap((field) => [
    labelOf(field),
    ...('choices' in field.type ? (field.type.choices ?? []) : []),
  ]);
  return names.map(stemsOf).some((stems) => stems.length > 0 && stems.every((stem) => said.includes(stem)));
}

const toConfirm = (quote: string) => ({ from: 'answer', quote, unconfirmed: true }) as const;

/** A model could only guess at "yes and no", "two or three" or "25 March 28". */
const isAmbiguous = (answer: ParsedAnswer): boolean =>
  'problem' in answer && (answer.isAmbiguous ?? answer.problem.startsWith('is ambiguous'));

function applyOrRefuse(state: ConsultationState, answers: readonly GivenAnswer[]): void {
  const breach = applyAnswers(state, answers);
  if (!breach) return;
  state.notify(`Not taken: ${breach.message}.`);
  state.doubt(...answers.map(({ path }) => path));
}

/**
 * Applies a message as the answer to the current question or as facts given by name, or logs why it cannot. Returns
 * false if the message is neither and should be read as a story, and `in part` for a yes or no whose reason may hold
 * more facts.
 */
export function applyTypedAnswer(
  state: ConsultationState,
  text: string,
  question: InterviewQuestion | undefined,
  answerOptions: AnswerOptions,
  hasModel: boolean,
): boolean | 'in part' {
  const { inputs } = state;
  const said = text.trim();
  const words = said.split(/\s+/).length;
  const isShort = words <= 8 && !said.includes('\n');
  const named = parseNamedFacts(text, inputs)?.map((each) => ({
    ...each,
    fact: pathText(each.path.steps),
    answer: readAnswer(each.written, each.path.field, answerOptions),
  }));
  const path = question && findFact(inputs, question.fact);
  const direct = path && readAnswer(text, path.field, answerOptions);

  if (path && direct && !('problem' in direct)) {
    const takesAnything = isFreeText(path.field.type) && 'value' in direct;
    const hasReason = path.field.type.kind !== 'number' && 'value' in direct && direct.quote !== undefined;
    const saysMore = hasReason && (direct.unconfirmed || !!named || mentionsAnotherInput(text, path.field, inputs));
    // "No, my salary is 2000" corrects the salary, whatever is being asked.
    const correctsAnother =
      hasReason && named?.every(({ answer, fact }) => !('problem' in answer) && fact !== question.fact);
    const isForModel = hasModel && (saysMore || (takesAnything && words > 3));
    if (!(takesAnything && named) && !correctsAnother && !isForModel) {
      // A sentence may be a story or a remark, where a name or a title was wanted.
      const isSentence = takesAnything && (words > 4 || /\s.*[.!?]$|\?$|^i\b/i.test(said));
      applyOrRefuse(state, [{ path, answer: direct, origin: isSentence || saysMore ? toConfirm(said) : undefined }]);
      return saysMore ? 'in part' : true;
    }
  }

  const twice = named?.find(({ fact }, at) => named.findIndex((each) => each.fact === fact) < at);
  if (twice) {
    state.notify(`${twice.path.label} is given twice; give it once.`);
    state.doubt(...(named ?? []).map(({ path }) => path));
    return true;
  }
  const needsModel = named?.some(
    ({ answer, path, quote }) =>
      ('problem' in answer && !(isShort && isAmbiguous(answer))) ||
      'unconfirmed' in answer ||
      (isFreeText(path.field.type) && !quote.includes(':')),
  );
  if (named && !(hasModel && needsModel)) {
    applyOrRefuse(
      state,
      named.map((each) => ({ ...each, origin: each.isGuess ? toConfirm(each.quote) : undefined })),
    );
    return true;
  }

  // The model may make nothing of these, and they must not be assumed then.
  state.doubt(...(named ?? []).map(({ path }) => path));
  if (!path || !direct) return false;
  const isMeantAsAnswer = hasModel ? (isShort && isAmbiguous(direct)) || !/[\p{L}\n]/u.test(said) : isShort;
  if (isMeantAsAnswer) applyOrRefuse(state, [{ path, answer: direct }]);
  return isMeantAsAnswer;
}
