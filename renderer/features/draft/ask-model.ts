import { answerClause } from '../../../src/draft/actions/answers.ts';
import { applyChatReply, nextChatRequest } from '../../../src/draft/run/by-chat.ts';
import { draftWithModel } from '../../../src/draft/run/by-model.ts';
import { ModelError } from '../../../src/llm/model-error.ts';
import { messageOf } from '../../../src/util/catching.ts';
import { call } from '../../kit/backend/call.ts';
import { connectModel } from '../../state/connect-model.ts';
import { openDraftStore } from './current-draft.ts';
import { useDraft } from './store.ts';

export async function askModel(): Promise<void> {
  if (useDraft.getState().running) return;
  const stop = new AbortController();
  const cancel = () => stop.abort();
  const isCurrentRun = () => useDraft.getState().running?.cancel === cancel;
  const show = (doing: string, received = 0) =>
    isCurrentRun() && useDraft.setState({ running: { doing, received, cancel } });
  const lines = new Set<string>();
  let tone: 'bad' | 'known' = 'known';
  useDraft.setState({ outcome: undefined, running: { doing: 'Getting ready', received: 0, cancel } });
  try {
    const model = await connectModel('The policy and the project’s rules');
    if (model) {
      await draftWithModel(await openDraftStore(), model, {
        signal: stop.signal,
        onStep: (doing) => show(doing),
        onText(piece) {
          const { doing = '', received = 0 } = useDraft.getState().running ?? {};
          show(doing, received + piece.length);
        },
        onNote: (note) => lines.add(note),
      });
    }
  } catch (error) {
    if (!(error instanceof ModelError && error.fault === 'cancelled')) tone = 'bad';
    lines.add(messageOf(error)).add('What was finished is kept.');
  }
  if (isCurrentRun())
    useDraft.setState({ running: undefined, outcome: lines.size > 0 ? { tone, lines: [...lines] } : undefined });
}

/** Applies the pasted reply, or rejects if it cannot be used. `policy` is the text that the prompt was made from. */
export async function takePasted(policy: string): Promise<void> {
  const store = await openDraftStore();
  const context = store.read();
  if (context.draft.policy.text !== policy)
    throw new Error('The policy has changed. Close this, and copy the new prompt.');
  const request = nextChatRequest(context.draft, await store.check(context));
  const { notes, discardedFaults } = await applyChatReply(store, request, useDraft.getState().pasted);
  if (discardedFaults)
    throw new Error(`This repair would leave the draft worse, so it was not taken: ${discardedFaults[0]}`);
  const outcome = notes.length > 0 ? { tone: 'known' as const, lines: notes } : undefined;
  useDraft.setState({ dialog: undefined, pasted: '', outcome });
}

/** Stores the answer, then redrafts by the model that is set up, or else offers the prompt for a chat window. */
export async function answer(clause: number, words: string): Promise<void> {
  const store = await openDraftStore();
  await store.write(answerClause(store.read().draft, clause, words));
  const { ready, agreed } = await call('modelSetup', {});
  if (ready && agreed) void askModel();
  else useDraft.setState({ dialog: 'chat' });
}
