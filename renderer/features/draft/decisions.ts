import { type DraftUpdate, decideCase, edit, reconsider, reject } from '../../../src/draft/actions/accept-reject.ts';
import { withdrawAnswer } from '../../../src/draft/actions/answers.ts';
import { confirmClauses, confirmEntry } from '../../../src/draft/actions/confirm.ts';
import type { ClauseAnswer, Draft, DraftContext, DraftExample } from '../../../src/draft/draft.ts';
import type { ReviewEntry, ReviewedExample } from '../../../src/draft/review/review.ts';
import { messageOf } from '../../../src/util/catching.ts';
import { counted } from '../../../src/util/wording.ts';
import { dismiss, notify } from '../../kit/controls/notices.tsx';
import { addCases } from '../../state/cases/edit.ts';
import { viewHistory } from '../../state/editor/view-history.ts';
import { fileAt } from '../../state/project/store.ts';
import { currentPolicy, openDraftStore } from './current-draft.ts';

export const draftHistory = viewHistory('the rules');

/** Applies a decision to the draft and, as one undoable step called `label`, to the rules. */
export async function decide(label: string, decision: (context: DraftContext) => DraftUpdate): Promise<void> {
  const store = await openDraftStore();
  const { draft, changes } = decision(store.read());
  draftHistory.apply(changes, label);
  await store.write(draft);
}

const amend = (change: (context: DraftContext) => Draft) =>
  decide('', (context) => ({ draft: change(context), changes: [] }));

export function reportFailure(decision: Promise<unknown>): void {
  dismiss('draft');
  decision.catch((error) => notify('draft', 'bad', messageOf(error)));
}

export const isOpen = ({ state }: ReviewEntry): boolean => state === 'proposed' || state === 'unreviewed';

export const rejectEntry = (entry: ReviewEntry) =>
  decide(`taking out “${entry.title}”`, (context) => reject(context, entry));

export const reconsiderEntry = (entry: ReviewEntry) => amend(({ draft }) => reconsider(draft, entry));

export const editEntry = (entry: ReviewEntry, text: string) => amend(({ draft }) => edit(draft, entry, text));

export const confirmStillRight = (entry: ReviewEntry) => amend((context) => confirmEntry(context, entry));

export const confirmClause = (clause: number) => amend((context) => confirmClauses(context, [clause]));

export const withdraw = (answer: ClauseAnswer) => amend((context) => withdrawAnswer(context, answer));

export const judgeCase = (id: number, state: DraftExample['state']) =>
  amend(({ draft }) => decideCase(draft, id, state));

/** Adds examples as regression cases, to the cases file that is named after the policy. */
export async function keepCases(examples: readonly ReviewedExample[]): Promise<void> {
  const stem = (currentPolicy() ?? '').replace(/^.*\/|\.\w+$/g, '');
  const path = `${stem}.cases.yaml`;
  for (const { name, read } of examples) {
    if (read) await addCases(fileAt(path) ? { path } : { newName: stem }, [{ name, ...read }]);
  }
  notify('draft', 'good', `Added ${counted(examples.length, 'case')} to \`${path}\`.`);
}
