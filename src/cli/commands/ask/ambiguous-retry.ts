import { type AnswerOptions, parseNamedFacts, readAnswer } from '../../../consult/answers/answers.ts';
import type { Turn } from '../../../consult/consultation.ts';
import type { NamedKb } from '../../../consult/facts/named-kb.ts';
import type { InterviewQuestion } from '../../../consult/state/status.ts';
import { findFact } from '../../../engine/facts/fact-paths.ts';
import { HornbookError } from '../../../kb/errors.ts';

/** A line that was given for a question, and the turn that it led to. */
export interface Exchange {
  line: string;
  question: InterviewQuestion | undefined;
  turn: Turn;
}

/**
 * A script that does not read the questions cannot know that an answer was refused, so its next line may be a retry or
 * the answer to a later question. A line that fits both is refused, since every answer after it could go to the wrong
 * question.
 */
export function refuseAmbiguousRetry(
  { line, question, turn }: Exchange,
  next: string,
  { namedKbs, answerOptions }: { namedKbs: readonly NamedKb[]; answerOptions: AnswerOptions },
): void {
  const inputs = namedKbs.find(({ id }) => id === turn.kb?.id)?.kb.inputs ?? [];
  const has = (kind: string) => turn.news.some((entry) => entry.kind === kind);
  if (!question || turn.stage !== 'ask' || !has('notice') || has('fact')) return;
  if (parseNamedFacts(line, inputs) || parseNamedFacts(next, inputs)) return;
  const fits = ({ fact }: InterviewQuestion) => {
    const path = findFact(inputs, fact);
    return path !== undefined && !('problem' in readAnswer(next, path.field, answerOptions));
  };
  const alternative = fits(question) && turn.questions.find((each) => each.fact !== question.fact && fits(each));
  if (alternative)
    throw new HornbookError(
      `“${line}” was refused, and “${next}” was written before that was known, so it may be meant for ${question.label} or for ${alternative.label}; correct the refused answer, or write each as “Label: value”`,
    );
}
