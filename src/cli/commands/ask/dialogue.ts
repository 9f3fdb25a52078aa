import { createInterface } from 'node:readline';
import type { AnswerOptions } from '../../../consult/answers/answers.ts';
import { Consultation, type Turn } from '../../../consult/consultation.ts';
import type { NamedKb } from '../../../consult/facts/named-kb.ts';
import type { SavedConsultation } from '../../../consult/facts/saved-consultation.ts';
import { insightInWords } from '../../../consult/insights/insight.ts';
import { type InterviewQuestion, isFinal } from '../../../consult/state/status.ts';
import { isWithin } from '../../../data/values/names.ts';
import { note, withoutControls } from '../../support/output.ts';
import { type Exchange, refuseAmbiguousRetry } from './ambiguous-retry.ts';

const AFTERWARDS = 'Ask why, how or what if, change a fact, or press Enter to finish.';

export interface Dialogue {
  consultation: Consultation;
  namedKbs: readonly NamedKb[];
  answerOptions: AnswerOptions;
  /** Waits for a step, saves the consultation, and prints the step's notices. */
  takeStep(step: Promise<Turn>): Promise<Turn>;
}

/**
 * Reads a line and passes it to the consultation. Undefined at the end of input, or for an empty line after the result.
 */
type ReadLine = (prompt: string, turn: Turn, question?: InterviewQuestion) => Promise<Turn | undefined>;

const isAnswered = ({ facts, questions }: Turn, { fact }: InterviewQuestion, { skipped }: SavedConsultation): boolean =>
  skipped.includes(fact) ||
  (facts.some((each) => each.from !== 'assumed' && isWithin(each.fact, fact)) &&
    !questions.some((each) => each.fact === fact));

/** With --all, lines answer the questions in the printed order, although each answer may change their priority. */
async function answerInOrder({ consultation }: Dialogue, listed: Turn, readLine: ReadLine): Promise<boolean> {
  const removals = () => Consultation.removedFrom(consultation).length;
  const before = removals();
  // Once an item is removed, those after it have other numbers than were listed.
  for (let turn: Turn | undefined = listed; turn.stage === 'ask' && removals() === before; ) {
    const [saved, now] = [consultation.toJSON(), turn];
    const question = listed.questions.find((each) => !isAnswered(now, each, saved));
    if (!question) break;
    turn = await readLine(`${question.label}: `, turn, question);
    if (!turn) return false;
    if (turn.insight) note(insightInWords(turn.insight));
  }
  return true;
}

/** Questions go to standard error. Ends when the goal is settled or the input is; at a terminal, the user may go on. */
export async function runDialogue(dialogue: Dialogue, first: Turn): Promise<void> {
  const { consultation, takeStep } = dialogue;
  const isTerminal = !!process.stdin.isTTY;
  if (isFinal(first) && !isTerminal) return;
  const reader = createInterface({ input: process.stdin, output: isTerminal ? process.stderr : undefined });
  // Readline takes Ctrl+C for itself, and would leave a model or the solver running.
  reader.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
  const lines = reader[Symbol.asyncIterator]();
  let [written, read] = [0, 0];
  reader.on('line', () => written++);
  /** The last exchange, if the next line arrived before its result was printed. */
  let pending: Exchange | undefined;
  const readLine: ReadLine = async (prompt, before, question) => {
    if (isTerminal) {
      reader.setPrompt(withoutControls(prompt));
      reader.prompt();
    }
    const line: string | undefined = (await lines.next()).value?.replace(/^\ufeff/, '');
    read++;
    if (line === undefined || (isFinal(before) && line.trim() === '')) return undefined;
    if (pending) refuseAmbiguousRetry(pending, line, dialogue);
    const isTypedAhead = !isTerminal && written > read;
    const turn = await takeStep(consultation.tell(line, question));
    pending = isTypedAhead ? { line, question: question ?? before.questions[0], turn } : undefined;
    return turn;
  };
  try {
    for (let turn = first, lastSaid = ''; !isFinal(turn) || isTerminal; ) {
      if (turn.insight && turn !== first) note(insightInWords(turn.insight));
      if (!isFinal(turn) || turn.say !== lastSaid) note(isFinal(turn) ? `${turn.say}\n${AFTERWARDS}` : turn.say);
      lastSaid = turn.say;
      if (turn.stage === 'ask' && turn.questions.length > 1 && consultation.toJSON().allAtOnce) {
        if (!(await answerInOrder(dialogue, turn, readLine))) return;
        turn = await takeStep(consultation.next());
        continue;
      }
      const next = await readLine('> ', turn);
      if (!next) return;
      turn = next;
    }
  } finally {
    reader.close();
    // A pipe that is still open would keep the process alive.
    if (!isTerminal) process.stdin.destroy();
  }
}
