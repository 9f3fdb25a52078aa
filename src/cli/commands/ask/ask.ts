import { basename } from 'node:path';
import { analyse } from '../../../analysis/thread/analyse.ts';
import { Consultation, type Turn } from '../../../consult/consultation.ts';
import { type NamedKb, requireKb, toNamedKb } from '../../../consult/facts/named-kb.ts';
import { repliesIn } from '../../../consult/history.ts';
import { type Insight, insightInWords } from '../../../consult/insights/insight.ts';
import { parseInquiry } from '../../../consult/insights/parse-inquiry.ts';
import { turnAsJson } from '../../../consult/request.ts';
import { isFinal } from '../../../consult/state/status.ts';
import { formatOf } from '../../../data/files/data-file.ts';
import type { ReadingOptions } from '../../../data/values/options.ts';
import { HornbookError } from '../../../kb/errors.ts';
import { keyInEnvironment } from '../../../llm/environment.ts';
import type { Model } from '../../../llm/model.ts';
import { ModelError } from '../../../llm/model-error.ts';
import { connectModel, type ModelOptions } from '../../support/connect-model.ts';
import { readToday } from '../../support/facts.ts';
import { loadKb, nameOf, readDocumentAt, refuseSharedInput, stemOf } from '../../support/input.ts';
import { EXIT, type Exit, note, print, withoutControls } from '../../support/output.ts';
import { refuseOverwriting } from '../../support/overwriting.ts';
import { type Exchange, refuseUnseenRetry } from './ambiguous-retry.ts';
import { converse, type Talk } from './dialogue.ts';
import { type KeepingFlags, keepingFor } from './storage.ts';

interface AskFlags extends ReadingOptions, ModelOptions, KeepingFlags {
  document?: string[];
  say?: string[];
  goal?: string;
  today?: string;
  all?: boolean;
  question?: string[];
  data?: string;
  reword?: boolean;
  saveCase?: string;
  json?: boolean;
  namesModel: boolean;
}

const KINDS =
  '"How did you get there?", "How is A connected to B?", "What if A is 5?", "What caused it?" or "What keeps happening?"';

/** A key in the environment is no reason to send an interview's answers anywhere. */
async function modelFor(flags: AskFlags): Promise<Model | undefined> {
  const hasProse = flags.document !== undefined && keyInEnvironment('anthropic') !== undefined;
  if (!flags.namesModel && !flags.reword && !hasProse) return undefined;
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
function ownerOf(goal: string, topics: readonly NamedKb[], chosen: string | undefined): string | undefined {
  if (chosen !== undefined) return chosen;
  const name = goal.replace(/=.*/s, '').trim().replaceAll('`', '');
  const [owner, rival] = topics.filter(({ kb }) => kb.variables.some((variable) => variable.name === name));
  if (owner && !rival) return owner.id;
  throw new HornbookError(
    `${rival ? 'more than one' : 'none'} of these knowledge bases concludes \`${name}\`; give only the one that is meant`,
  );
}

async function* answersTo({ consultation, take }: Talk, flags: AskFlags): AsyncGenerator<Turn> {
  for (const inquiry of (flags.question ?? []).flatMap((words) => parseInquiry(words) ?? []))
    yield take(consultation.inquire(inquiry));
  if (flags.data !== undefined) {
    const { withRows } = await import('../../support/rows.ts');
    const how = { signal: new AbortController().signal, lineByLine: false };
    yield withRows(flags.data, how, (file) => take(consultation.inquire({ kind: 'patterns', file })));
  }
}

async function saveCase({ consultation, topics }: Talk, path: string): Promise<void> {
  const { id, kb = '' } = consultation.toJSON();
  const content = consultation.toCase(`Consultation ${id}`);
  const { caseOutput } = await import('../../support/case-output.ts');
  const { cases, add } = await caseOutput(path, requireKb(topics, kb).kb);
  const earlier = cases.filter(({ name }) => name.startsWith(content.name)).length;
  const name = earlier > 0 ? `${content.name} (${earlier + 1})` : content.name;
  await add([{ ...content, name }]);
  note(`Added “${name}” to ${path}.`);
}

function refuseSlips(paths: string[], { document = [], data, question = [], saveCase, sheet }: AskFlags): void {
  if (paths.includes('-')) throw new HornbookError('standard input is for the answers, so it cannot hold the rules');
  refuseSharedInput(...document, data);
  const unclear = question.find((words) => !parseInquiry(words));
  if (unclear !== undefined) throw new HornbookError(`“${unclear}” is not a question like ${KINDS}`);
  if (saveCase !== undefined && formatOf(saveCase) !== 'yaml')
    throw new HornbookError(`${saveCase}: a consultation is saved as a case in a .yaml file`);
  if (sheet !== undefined && data === undefined) throw new HornbookError('--sheet goes with --data');
}

export async function ask(paths: string[], flags: AskFlags): Promise<Exit> {
  refuseSlips(paths, flags);
  const inputs = [flags.document ?? [], flags.data ?? []].flat();
  if (flags.saveCase !== undefined) await refuseOverwriting(flags.saveCase, paths, inputs, 'cases');
  if (flags.state !== undefined) await refuseOverwriting(flags.state, paths, inputs, 'consultation');
  const topics: NamedKb[] = [];
  for (const path of paths) topics.push(toNamedKb(await loadKb(path), stemOf(path)));
  const documents = [];
  for (const path of flags.document ?? [])
    documents.push({ ...(await readDocumentAt(path)), name: basename(nameOf(path)) });
  const keeping = await keepingFor(paths[0] ?? '', flags);
  const { saved, past } = keeping;
  const today = readToday(flags.today, flags);
  if (saved && flags.today && saved.today !== today)
    note(`warning: this consultation began on ${saved.today}, so --today is not used`);
  const model = await modelFor(flags);
  const cache = model && repliesIn(await past());
  const options = { ...flags, saved, today, model, cache, past, allAtOnce: flags.all };
  const consultation = new Consultation(topics, analyse, options);

  const take: Talk['take'] = async (step) => {
    const turn = await step;
    await keeping.keep(consultation.toJSON());
    for (const { kind, text } of turn.news) if (kind === 'notice' || (kind === 'chose' && topics[1])) note(text);
    return turn;
  };
  const talk = { consultation, topics, take, reading: { ...flags, today } };
  const { goal } = flags;
  if (goal !== undefined)
    await take(consultation.choose({ kb: ownerOf(goal, topics, consultation.toJSON().kb), goal }));
  for (const { text, name } of documents) await take(consultation.read(text, name));
  const insights: Insight[] = [];
  const isInputFree = ![...(flags.document ?? []), flags.data].includes('-');

  // What is refused must not cost the user the answer to their case, or to the questions before it.
  let refusal: unknown;
  let isTalkedThrough = false;
  try {
    let last: Exchange | undefined;
    for (const line of flags.say ?? []) {
      if (last) refuseUnseenRetry(last, line, talk);
      last = { line, question: consultation.standing.questions[0], turn: await take(consultation.tell(line)) };
      if (last.turn.insight) insights.push(last.turn.insight);
    }
    const opening = await take(consultation.next());
    if (isInputFree && flags.data === undefined) await converse(talk, opening);
    isTalkedThrough = true;
    for await (const { insight } of answersTo(talk, flags)) if (insight) insights.push(insight);
  } catch (error) {
    refusal = error;
  }
  const isReworded = flags.reword && model && isFinal(consultation.standing);
  const { news: _, ...last } = await take(isReworded ? consultation.reword() : consultation.next());
  // At a terminal the answer is on the screen already.
  const isSeen = process.stdin.isTTY && process.stdout.isTTY && isInputFree;
  const words = [
    ...(isSeen || flags.data !== undefined ? [] : [last.say]),
    ...(last.reworded ? [`In the model’s words: ${last.reworded}`] : []),
    ...insights.map(insightInWords),
  ];
  const extra = { insights, log: consultation.toJSON().log };
  if (flags.json) print(turnAsJson(last, extra, '  '));
  else if (words.length > 0) print(withoutControls(words.join('\n\n')));
  if (last.stage === 'confirm') note('warning: nobody has confirmed the facts that were taken from the text');
  if (!isFinal(last) && keeping.howToResume) note(`To go on, add ${keeping.howToResume}`);
  if (flags.saveCase !== undefined && isTalkedThrough) await saveCase(talk, flags.saveCase);
  if (refusal) throw refusal;
  return last.decision?.message === 'ERROR' ? EXIT.findings : EXIT.clean;
}
