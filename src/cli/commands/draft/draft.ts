import { accept } from '../../../draft/actions/accept-reject.ts';
import { answerClause, withdrawAnswer } from '../../../draft/actions/answers.ts';
import { clausesToConfirm, confirmClauses } from '../../../draft/actions/confirm.ts';
import type { Draft } from '../../../draft/draft.ts';
import { chatPrompt } from '../../../draft/prompts/prompts.ts';
import { faultsOf } from '../../../draft/prompts/requests.ts';
import type { Review } from '../../../draft/review/review.ts';
import { nothingToAsk, tallyOf } from '../../../draft/review/summary.ts';
import { applyChatReply, nextChatRequest } from '../../../draft/run/by-chat.ts';
import { draftWithModel } from '../../../draft/run/by-model.ts';
import { type DraftStore, inMemoryDraftStore } from '../../../draft/run/draft-store.ts';
import { HornbookError } from '../../../kb/errors.ts';
import type { Source } from '../../../language/syntax/diagnostic.ts';
import { ModelError } from '../../../llm/model-error.ts';
import { currentDate } from '../../../util/today.ts';
import { counted } from '../../../util/wording.ts';
import { connectModel, type ModelOptions } from '../../support/connect-model.ts';
import { nameOf, readInput } from '../../support/input.ts';
import { EXIT, type Exit, note, onStopSignal, print } from '../../support/output.ts';
import { DraftFolder, isComplete } from './draft-folder.ts';
import { draftAsJson, draftInWords, hasFindings } from './report.ts';

interface DraftOptions extends ModelOptions {
  out: string;
  printPrompt?: boolean;
  reply?: string;
  answer?: string[];
  confirm?: string[];
  accept?: boolean;
  json?: boolean;
}

/** `4=` with no words withdraws what was said on clause 4. */
function withAnswer(draft: Draft, sources: readonly Source[], written: string): Draft {
  const [, number, words = ''] = /^(\d+)\s*=(.*)$/s.exec(written) ?? [];
  const clause = Number(number);
  if (!draft.policy.clauses[clause - 1]) {
    throw new HornbookError(
      `--answer takes a clause from 1 to ${draft.policy.clauses.length} and your words, like --answer "3=calendar days"`,
    );
  }
  if (words.trim() !== '') return answerClause(draft, clause, words);
  const said = draft.answers.filter((each) => each.clause === clause);
  if (said.length === 0)
    throw new HornbookError(`--answer has no words for clause ${clause}, and nothing was said on it to withdraw`);
  for (const { answer } of said) note(`Withdrawn from clause ${clause}: ${answer}`);
  return said.reduce((now, each) => withdrawAnswer({ draft: now, sources }, each), draft);
}

function withConfirmed(draft: Draft, sources: readonly Source[], written: readonly string[]): Draft {
  const all = draft.policy.clauses.map(({ number }) => number);
  const clauses = written.flatMap((each) => (each === 'all' ? clausesToConfirm({ draft, sources }) : Number(each)));
  if (clauses.every((clause) => all.includes(clause))) return confirmClauses({ draft, sources }, clauses);
  throw new HornbookError(`--confirm takes a clause from 1 to ${all.length}, or \`all\``);
}

async function byModel(store: DraftStore, folder: DraftFolder, options: DraftOptions): Promise<void> {
  const { model, destination } = await connectModel(options);
  note(`Sending the policy${folder.isNew ? '' : ' and the project’s rules'} to ${destination}, for ${model.name}.`);
  // A folder that cannot be written should fail before any tokens are spent.
  await store.write(store.read().draft);
  const stop = new AbortController();
  const release = onStopSignal(() => stop.abort(), 'once');
  try {
    await draftWithModel(store, model, { signal: stop.signal, onStep: (doing) => note(`${doing}…`), onNote: note });
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    throw new HornbookError(
      `${error.message}\nwhat was finished is kept in ${folder.draftFile}; run this again to go on`,
    );
  } finally {
    release();
  }
}

async function byReply(store: DraftStore, review: Review, file: string): Promise<void> {
  const pasted = await readInput(file);
  const { notes } = await applyChatReply(store, nextChatRequest(store.read().draft, review), pasted).catch((error) => {
    throw error instanceof HornbookError && !error.cause
      ? new HornbookError(`${nameOf(file)}: ${error.message}`)
      : error;
  });
  for (const remark of notes) note(remark);
}

async function putIntoProject(store: DraftStore, folder: DraftFolder, review: Review): Promise<void> {
  if (!isComplete(store.read().draft, review) || tallyOf(review).disputed > 0)
    return note('Nothing was accepted, because something fails, waits, is not covered or disagrees.');
  const open = review.entries.filter(({ state }) => state === 'proposed');
  const { draft, changes } = accept(store.read(), open, 'unreviewed');
  // Check every file before writing any, since some of the changes without the rest would decide wrongly.
  for (const { path } of changes) await folder.requireUnchanged(path);
  await folder.store(draft);
  for (const { replaces, removes, text } of open)
    if (replaces || removes) note(`This leaves the project:\n${replaces ?? text}`);
  for (const change of changes) note(`Changed ${await folder.write(change)}.`);
}

function sayWhatIsNext(folder: DraftFolder, draft: Draft, review: Review, options: DraftOptions): void {
  const open = review.entries.filter(({ state }) => state === 'proposed').length;
  if (folder.rulesFile)
    note(`The rules are in ${folder.rulesFile}. Review them with: hornbook studio ${folder.folder}`);
  else if (folder.isNew) {
    const earlier = draft.proposals.length > 0 && folder.rules.some(({ text }) => /^\s+source /m.test(text));
    const left = earlier ? ' Those that were written earlier go on deciding.' : '';
    note(
      `No rules are written while anything fails, waits or is not covered.${left} To see the draft: hornbook studio ${folder.folder}`,
    );
  } else if (open > 0 && !options.accept)
    note(`The project's rules are unchanged. Review ${counted(open, 'proposal')} in the studio, or add --accept.`);
  if (review.entries.some(({ change }) => change))
    note('If an outdated rule is still right, say so with --confirm and the number of its clause.');
  if (options.reply === undefined) return;
  if (draft.waiting.rules.length > 0) note('Use --print-prompt for the next section of the policy.');
  else if (faultsOf(review)[0]?.isError) note('Use --print-prompt for a repair prompt.');
}

export async function run(document: string, options: DraftOptions): Promise<Exit> {
  if (document === '-' && options.reply === '-')
    throw new HornbookError('the policy and the reply cannot both come from standard input');
  const folder = await DraftFolder.open(document, options.out);
  const store = inMemoryDraftStore(folder.context, currentDate(), (next) => folder.store(next));
  const answered = (draft: Draft, written: string) => withAnswer(draft, folder.rules, written);
  if (options.answer) await store.write(options.answer.reduce(answered, store.read().draft));
  const confirm = async () => {
    if (options.confirm) await store.write(withConfirmed(store.read().draft, folder.rules, options.confirm));
  };
  // A reply answers the prompt for the clauses that waited, so it is taken in first.
  if (options.reply === undefined) await confirm();
  const before = await store.check(store.read());
  const { waiting } = store.read().draft;

  if (options.printPrompt) {
    const request = nextChatRequest(store.read().draft, before);
    const prompt = request && chatPrompt(store.read(), request);
    if (prompt === undefined) note(nothingToAsk(before));
    else print(options.json ? JSON.stringify({ prompt }) : prompt);
    return EXIT.clean;
  }
  const hasUnfinished = waiting.cases.length > 0 || faultsOf(before)[0]?.isError;
  if (options.reply !== undefined) await byReply(store, before, options.reply).then(confirm);
  else if (!options.confirm && (waiting.rules.length > 0 || (hasUnfinished && !options.accept)))
    await byModel(store, folder, options);
  else await store.write(store.read().draft);

  const done = store.read();
  const review = await store.check(done);
  print(options.json ? JSON.stringify(draftAsJson(done.draft, review), null, 2) : draftInWords(done.draft, review));
  if (options.accept && !folder.isNew) await putIntoProject(store, folder, review);
  sayWhatIsNext(folder, done.draft, review, options);
  return hasFindings(review) ? EXIT.findings : EXIT.clean;
}
