// Scores drafts of eval/policies and readings of eval/stories.yaml. The manual says how to read the figures.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { modelOptions } from '../src/cli/options.ts';
import { connectModel, type ModelOptions } from '../src/cli/support/connect-model.ts';
import { startDraft } from '../src/draft/actions/revise.ts';
import { writeDraft } from '../src/draft/draft.ts';
import { chatPrompt } from '../src/draft/prompts/prompts.ts';
import type { Review } from '../src/draft/review/review.ts';
import { applyChatReply, nextChatRequest } from '../src/draft/run/by-chat.ts';
import { draftWithModel, REPAIRS } from '../src/draft/run/by-model.ts';
import { type DraftStore, inMemoryDraftStore } from '../src/draft/run/draft-store.ts';
import { HornbookError } from '../src/kb/errors.ts';
import type { Model } from '../src/llm/model.ts';
import { currentDate } from '../src/util/today.ts';
import { type Trial, trialsWith } from './policies.ts';
import { savedReplies, savingReplies } from './saved-replies.ts';
import { type Score, score, table } from './score.ts';
import { type Story, type StoryScore, scoreStory, stories, storyTable } from './stories.ts';

interface Options extends ModelOptions {
  replies?: string;
  out?: string;
  corpora: string;
  repairs: string;
  only?: 'drafts' | 'stories';
  json?: boolean;
}

/** Told before each repair. */
type Repairing = () => void;

/** Replies are `ID.1.txt`, `ID.2.txt` and so on. With `--out`, the prompt for the first that is missing is written there. */
async function fromReplies(store: DraftStore, id: string, repairing: Repairing, options: Options): Promise<boolean> {
  for (let round = 1, repairs = 0; ; round++) {
    const review = await store.check(store.read());
    const request = nextChatRequest(store.read().draft, review);
    if (!request || (request.kind === 'repair' && ++repairs > Number(options.repairs))) return true;
    const reply = join(options.replies ?? '', `${id}.${round}.txt`);
    if (!existsSync(reply)) {
      if (options.out) writeFileSync(join(options.out, `${id}.${round}.prompt.txt`), chatPrompt(store.read(), request));
      return round > 1;
    }
    if (request.kind === 'repair') repairing();
    await applyChatReply(store, request, readFileSync(reply, 'utf8'));
  }
}

async function fromModel(store: DraftStore, model: Model, repairing: Repairing, options: Options): Promise<boolean> {
  await draftWithModel(store, model, {
    repairs: Number(options.repairs),
    cases: false,
    onStep(doing, kind) {
      console.error(`  ${doing}`);
      if (kind === 'repair') repairing();
    },
  });
  return true;
}

/** Gives nothing for a policy that has no saved reply. */
async function run(trial: Trial, model: Model | undefined, options: Options): Promise<Score | undefined> {
  const sources = [trial.vocabulary];
  const store = inMemoryDraftStore(
    { draft: startDraft(trial.policy, sources), sources },
    currentDate(),
    async (draft) => {
      if (options.out) writeFileSync(join(options.out, `${trial.id}.draft.json`), writeDraft(draft));
    },
  );
  const unrepaired: Promise<Review>[] = [];
  const repairing = () => void unrepaired.push(store.check(store.read()));
  let stopped: string | undefined;
  const drafting = model
    ? fromModel(store, model, repairing, options)
    : fromReplies(store, trial.id, repairing, options);
  const wasTried = await drafting.catch((error) => {
    if (!(error instanceof HornbookError)) throw error;
    stopped = error.message;
    return true;
  });
  if (!wasTried) return undefined;
  const last = await store.check(store.read());
  return {
    ...(await score(trial, (await unrepaired[0]) ?? last, last, unrepaired.length)),
    ...(stopped && { stopped }),
  };
}

async function scoreStories(chosen: Story[], model: Model | undefined, options: Options): Promise<StoryScore[]> {
  const scores: StoryScore[] = [];
  for (const story of chosen) {
    const saved = savedReplies(story.id, options.replies ?? '', options.out);
    const live = model && options.out ? savingReplies(story.id, model, options.out) : model;
    const scored = await scoreStory(story, live ?? saved);
    if (saved.isComplete) scores.push(scored);
    for (const line of saved.isComplete ? scored.misses : ['not scored, because it has no saved reply.'])
      console.error(`${story.id}: ${line}`);
  }
  return scores;
}

async function main(ids: string[], options: Options): Promise<void> {
  const { trials, absent } = trialsWith(options.corpora);
  const known = [...trials, ...stories()].map(({ id }) => id);
  const unknown = ids.find((id) => !known.includes(id));
  if (unknown) throw new HornbookError(`there is no policy or story ${unknown}; there are ${known.join(', ')}`);
  const among = <Item extends { id: string }>(kind: Options['only'], all: Item[]) =>
    all.filter(({ id }) => (options.only ?? kind) === kind && (ids.length === 0 || ids.includes(id)));
  if (!/^\d+$/.test(options.repairs)) throw new HornbookError('--repairs takes a whole number');
  if (absent.length > 0)
    console.error(`Left out, for want of their texts in ${options.corpora}: ${absent.join(', ')}.`);
  if (options.out) mkdirSync(options.out, { recursive: true });
  const connected = options.replies === undefined ? await connectModel(options) : undefined;
  if (connected) console.error(`Sending the policies to ${connected.destination}, for ${connected.model.name}.`);

  const scores: Score[] = [];
  for (const trial of among('drafts', trials)) {
    if (connected) console.error(trial.id);
    const scored = await run(trial, connected?.model, options);
    if (!scored) console.error(`${trial.id}: not scored, because it has no saved reply.`);
    else scores.push(scored);
    for (const line of [scored?.stopped ?? [], scored?.misses ?? []].flat()) console.error(`${trial.id}: ${line}`);
  }
  const told = await scoreStories(among('stories', stories()), connected?.model, options);
  if (scores.length + told.length === 0) throw new HornbookError('nothing was scored');
  const tables = [scores.length > 0 && table(scores), told.length > 0 && storyTable(told)];
  console.log(options.json ? JSON.stringify({ scores, stories: told }, null, 2) : tables.filter(Boolean).join('\n\n'));
}

modelOptions(new Command('npm run eval --'))
  .argument('[ids...]', 'only these policies and stories')
  .addOption(new Option('--only <part>', 'score one part').choices(['drafts', 'stories']))
  .option('--replies <folder>', 'score saved chat replies instead of asking a provider')
  .option('--out <folder>', 'keep the drafts and the replies to stories here, and the prompts that lack a saved reply')
  .option('--corpora <folder>', 'where the outside policies are', '../shared/corpora')
  .option('--repairs <number>', 'how many repairs each draft may have', String(REPAIRS))
  .option('--json', 'report as JSON')
  .action(main)
  .parseAsync()
  .catch((error) => {
    if (!(error instanceof HornbookError)) throw error;
    console.error(`error: ${error.message}`);
    process.exitCode = 2;
  });
