import { createInterface } from 'node:readline';
import type { AnswerOptions } from '../../../consult/answers/answers.ts';
import { Consultation, type Turn } from '../../../consult/consultation.ts';
import { isWithin } from '../../../consult/facts/fact-set.ts';
import type { NamedKb } from '../../../consult/facts/named-kb.ts';
import type { SavedConsultation } from '../../../consult/facts/saved-consultation.ts';
import { insightInWords } from '../../../consult/insights/insight.ts';
import { type InterviewQuestion, isFinal } from '../../../consult/state/status.ts';
import { note, withoutControls } from '../../support/output.ts';
import { type Exchange, refuseUnseenRetry } from './ambiguous-retry.ts';

const AFTERWARDS = 'Ask why, how or what if, change a fact, or press Enter to finish.';

export interface Talk {
  consultation: Consultation;
  topics: readonly NamedKb[];
  reading: AnswerOptions;
  /** Keeps a step, and tells what was noticed in it. */
  take(step: Promise<Turn>): Promise<Turn>;
}

/** Reads a line and takes it. Undefined if there is none, or it is empty where that means the end. */
type Hear = (prompt: string, turn: Turn, question?: InterviewQuestion) => Promise<Turn | undefined>;

const isAnswered = ({ facts, questions }: Turn, { fact }: InterviewQuestion, { skipped }: SavedConsultation): boolean =>
  skipped.includes(fact) ||
  (facts.some((each) => isWithin(each.fact, fact)) && !questions.some((each) => each.fact === fact));

/** Lines answer the questions in the order in which they were listed, though each answer changes which matters most. */
async function answerInOrder({ consultation }: Talk, listed: Turn, hear: Hear): Promise<boolean> {
  const removals = () => Consultation.removedFrom(consultation).length;
  const before = removals();
  // Once an item is removed, those after it have other numbers than were listed.
  for (let turn: Turn | undefined = listed; turn.stage === 'ask' && removals() === before; ) {
    const [saved, now] = [consultation.toJSON(), turn];
    const question = listed.questions.find((each) => !isAnswered(now, each, saved));
    if (!question) break;
    turn = await hear(`${question.label}: `, turn, question);
    if (!turn) return false;
    if (turn.insight) note(insightInWords(turn.insight));
  }
  return true;
}

/** Questions go to standard error. Ends when the goal is settled or the input is; at a terminal, the user may go on. */
export async function converse(talk: Talk, first: Turn): Promise<void> {
  const { consultation, take } = talk;
  const isPerson = !!process.stdin.isTTY;
  if (isFinal(first) && !isPerson) return;
  const reader = createInterface({ input: process.stdin, output: isPerson ? process.stderr : undefined });
  // Readline takes Ctrl+C for itself, and would leave a model or the solver running.
  reader.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
  const lines = reader[Symbol.asyncIterator]();
  let [written, read] = [0, 0];
  reader.on('line', () => written++);
  /** The last exchange, if the next line was written before its outcome could be read. */
  let unseen: Exchange | undefined;
  const hear: Hear = async (prompt, before, question) => {
    if (isPerson) {
      reader.setPrompt(withoutControls(prompt));
      reader.prompt();
    }
    const line: string | undefined = (await lines.next()).value?.replace(/^\ufeff/, '');
    read++;
    if (line === undefined || (isFinal(before) && line.trim() === '')) return undefined;
    if (unseen) refuseUnseenRetry(unseen, line, talk);
    const isBlind = !isPerson && written > read;
    const turn = await take(consultation.tell(line, question));
    unseen = isBlind ? { line, question: question ?? before.questions[0], turn } : undefined;
    return turn;
  };
  try {
    for (let turn = first, told = ''; !isFinal(turn) || isPerson; ) {
      if (turn.insight && turn !== first) note(insightInWords(turn.insight));
      if (!isFinal(turn) || turn.say !== told) note(isFinal(turn) ? `${turn.say}\n${AFTERWARDS}` : turn.say);
      told = turn.say;
      if (turn.stage === 'ask' && turn.questions.length > 1 && consultation.toJSON().allAtOnce) {
        if (!(await answerInOrder(talk, turn, hear))) return;
        turn = await take(consultation.next());
        continue;
      }
      const next = await hear('> ', turn);
      if (!next) return;
      turn = next;
    }
  } finally {
    reader.close();
    // A pipe that is still open would keep the process alive.
    if (!isPerson) process.stdin.destroy();
  }
}
