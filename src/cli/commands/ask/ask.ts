import { basename } from 'node:path';
import type { Command } from 'commander';
import { analyse } from '../../../analysis/thread/analyse.ts';
import { Consultation, type Turn } from '../../../consult/consultation.ts';
import { type NamedKb, requireKb, toNamedKb } from '../../../consult/facts/named-kb.ts';
import { repliesIn } from '../../../consult/history.ts';
import { type Insight, insightInWords } from '../../../consult/insights/insight.ts';
import { parseInquiry } from '../../../consult/insights/parse-inquiry.ts';
import { turnAsJson } from '../../../consult/request.ts';
import { whyInWords } from '../../../consult/state/answer-in-words.ts';
import { type ConsultationStatus, isFinal, offeredIn } from '../../../consult/state/status.ts';
import { formatOf } from '../../../data/files/data-file.ts';
import type { ReadingOptions } from '../../../data/values/options.ts';
import { withoutPositions } from '../../../kb/blocks.ts';
import { HornbookError } from '../../../kb/errors.ts';
import { keyInEnvironment } from '../../../llm/environment.ts';
import type { Model } from '../../../llm/model.ts';
import { ModelError } from '../../../llm/model-error.ts';
import { connectModel, type ModelOptions, namesModel } from '../../support/connect-model.ts';
import { readToday } from '../../support/facts.ts';
import { loadKb, nameOf, readDocumentAt, refuseSharedInput, stemOf } from '../../support/input.ts';
import { EXIT, type Exit, note, print, withoutControls } from '../../support/output.ts';
import { refuseOverwriting } from '../../support/overwriting.ts';
import { checkReportName, writeDecisionReport } from '../../support/report-file.ts';
import { type Exchange, refuseAmbiguousRetry } from './ambiguous-retry.ts';
import { type Dialogue, runDialogue } from './dialogue.ts';
import { openStorage, type StorageFlags } from './storage.ts';

interface AskFlags extends ReadingOptions, ModelOptions, StorageFlags {
  document?: string[];
  say?: string[];
  goal?: string;
  today?: string;
  all?: boolean;
  question?: string[];
  data?: string;
  groupBy?: string;
  reword?: boolean;
  saveCase?: string;
  report?: string;
  json?: boolean;
}

const KINDS =
  '"How did you get there?", "How is A connected to B?", "What if A is 5?", "What caused it?" or "What keeps happening?"';

/** A key in the environment is used unasked only to read documents. A plain interview sends nothing anywhere. */
async function modelFor(flags: AskFlags, command: Command): Promise<Model | undefined> {
  const hasProse = flags.document !== undefined && keyInEnvironment('anthropic') !== undefined;
  if (!namesModel(command) && !flags.reword && !hasProse) return undefined;
  try {
    const { model, destination } = await connectModel(flags, '');
    note(`What needs reading is sent to ${destination}, for ${model.name}.`);
    return model;
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    return void note(`The model failed, so we go on without it: ${error.message}.`);
  }
}

/** With several knowledge bases, a goal also says which is meant, if only one has it. */
function ownerOf(goal: string, namedKbs: readonly NamedKb[], chosen: string | undefined): string | undefined {
  if (chosen !== undefined) return chosen;
  const name = goal.replace(/=.*/s, '').trim().replaceAll('`', '');
  const [owner, rival] = namedKbs.filter(({ kb }) =>
    kb.variables.some((variable) => [name, withoutPositions(name)].includes(variable.name)),
  );
  if (owner && !rival) return owner.id;
  throw new HornbookError(
    `${rival ? 'more than one' : 'none'} of these knowledge bases concludes \`${name}\`; give only the one that is meant`,
  );
}

async function* answersTo({ consultation, takeStep }: Dialogue, flags: AskFlags): AsyncGenerator<Turn> {
  for (const inquiry of (flags.question ?? []).flatMap((words) => parseInquiry(words) ?? []))
    yield takeStep(consultation.inquire(inquiry));
  if (flags.data !== undefined) {
    const { withRows } = await import('../../support/rows.ts');
    const how = { signal: new AbortController().signal, lineByLine: false };
    yield withRows(flags.data, how, (file) =>
      takeStep(consultation.inquire({ kind: 'patterns', file, groupBy: flags.groupBy })),
    );
  }
}

async function saveCase({ consultation, namedKbs }: Dialogue, path: string): Promise<void> {
  const { id, kb = '' } = consultation.toJSON();
  const content = consultation.toCase(`Consultation ${id}`);
  const { caseOutput } = await import('../../support/case-output.ts');
  const { cases, add } = await caseOutput(path, requireKb(namedKbs, kb).kb);
  const earlier = cases.filter(({ name }) => name.startsWith(content.name)).length;
  const name = earlier > 0 ? `${content.name} (${earlier + 1})` : content.name;
  await add([{ ...content, name }]);
  note(`Added “${name}” to ${path}.`);
}

async function saveReport({ stage, decision, kb }: ConsultationStatus, path: string): Promise<void> {
  if (!isFinal({ stage }) || !decision || !kb)
    throw new HornbookError(`${path} was not written, as the consultation is not finished`);
  await writeDecisionReport(path, decision, kb.id);
}

function checkFlags(paths: string[], flags: AskFlags): void {
  const { document = [], data, question = [], saveCase, report, sheet, groupBy } = flags;
  if (paths.includes('-')) throw new HornbookError('standard input is for the answers, so it cannot hold the rules');
  refuseSharedInput(...document, data);
  const unclear = question.find((words) => !parseInquiry(words));
  if (unclear !== undefined) throw new HornbookError(`“${unclear}” is not a question like ${KINDS}`);
  if (saveCase !== undefined && formatOf(saveCase) !== 'yaml')
    throw new HornbookError(`${saveCase}: a consultation is saved as a case in a .yaml file`);
  if (report !== undefined) checkReportName(report);
  if (sheet !== undefined && data === undefined) throw new HornbookError('--sheet goes with --data');
  if (groupBy !== undefined && data === undefined) throw new HornbookError('--group-by goes with --data');
}

export async function run(paths: string[], flags: AskFlags, command: Command): Promise<Exit> {
  checkFlags(paths, flags);
  const inputs = [flags.document ?? [], flags.data ?? []].flat();
  if (flags.saveCase !== undefined) await refuseOverwriting(flags.saveCase, paths, inputs, 'cases');
  if (flags.state !== undefined) await refuseOverwriting(flags.state, paths, inputs, 'consultation');
  if (flags.report !== undefined) await refuseOverwriting(flags.report, paths, [...inputs, flags.state ?? []].flat());
  const namedKbs: NamedKb[] = [];
  for (const path of paths) namedKbs.push(toNamedKb(await loadKb(path), stemOf(path)));
  const documents = [];
  for (const path of flags.document ?? [])
    documents.push({ ...(await readDocumentAt(path)), name: basename(nameOf(path)) });
  const storage = await openStorage(paths[0] ?? '', flags);
  const { saved, past } = storage;
  const today = readToday(flags.today, flags);
  if (saved && flags.today && saved.today !== today)
    note(`warning: this consultation began on ${saved.today}, so --today is not used`);
  const model = await modelFor(flags, command);
  const cache = model && repliesIn(await past());
  const options = { ...flags, saved, today, model, cache, past, allAtOnce: flags.all };
  const consultation = new Consultation(namedKbs, analyse, options);

  const takeStep: Dialogue['takeStep'] = async (step) => {
    const turn = await step;
    await storage.save(consultation.toJSON());
    for (const { kind, text } of turn.news) if (kind === 'notice' || (kind === 'chose' && namedKbs[1])) note(text);
    return turn;
  };
  const dialogue = { consultation, namedKbs, takeStep, answerOptions: { ...flags, today } };
  const { goal } = flags;
  if (goal !== undefined)
    await takeStep(consultation.choose({ kb: ownerOf(goal, namedKbs, consultation.toJSON().kb), goal }));
  for (const { text, name } of documents) await takeStep(consultation.read(text, name));
  const insights: Insight[] = [];
  const isInputFree = ![...(flags.document ?? []), flags.data].includes('-');

  // An error is thrown only at the end, so that the result and the earlier answers are still printed.
  let refusal: unknown;
  let isFinished = false;
  try {
    let last: Exchange | undefined;
    for (const line of flags.say ?? []) {
      if (last) refuseAmbiguousRetry(last, line, dialogue);
      last = { line, question: consultation.standing.questions[0], turn: await takeStep(consultation.tell(line)) };
      if (last.turn.insight) insights.push(last.turn.insight);
    }
    const opening = await takeStep(consultation.next());
    if (isInputFree && flags.data === undefined) await runDialogue(dialogue, opening);
    isFinished = true;
    for await (const { insight } of answersTo(dialogue, flags)) if (insight) insights.push(insight);
  } catch (error) {
    refusal = error;
  }
  const isReworded = flags.reword && model && isFinal(consultation.standing);
  const { news: _, ...last } = await takeStep(isReworded ? consultation.reword() : consultation.next());
  // At a terminal the answer is on the screen already.
  const isSeen = process.stdin.isTTY && process.stdout.isTTY && isInputFree;
  const isOffering = offeredIn(last).length > 0;
  const answer = isOffering ? Consultation.answerSoFar(consultation) : last.say;
  const isPrinted = !isSeen && flags.data === undefined;
  const withoutRepeat = (insight: Insight): Insight =>
    isPrinted && insight.steps[0] && insight.why && answer.startsWith(whyInWords(insight.why))
      ? { ...insight, why: undefined, summary: '' }
      : insight;
  const words = [
    ...(isPrinted ? [answer] : []),
    ...(last.reworded ? [`In the model’s words: ${last.reworded}`] : []),
    ...insights.map(withoutRepeat).map(insightInWords),
  ];
  const extra = { insights, log: consultation.toJSON().log };
  if (flags.json) print(turnAsJson(last, extra, '  '));
  else if (words.length > 0) print(withoutControls(words.join('\n\n')));
  if (last.stage === 'confirm')
    note(`warning: nobody has confirmed the facts that were ${isOffering ? 'assumed' : 'taken from the text'}`);
  if (!isFinal(last) && storage.howToResume) note(`To go on, add ${storage.howToResume}`);
  if (flags.saveCase !== undefined && isFinished) await saveCase(dialogue, flags.saveCase);
  if (refusal) throw refusal;
  if (flags.report !== undefined) await saveReport(last, flags.report);
  return last.decision?.message === 'ERROR' ? EXIT.findings : EXIT.clean;
}
