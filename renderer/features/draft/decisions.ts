import { type DraftUpdate, decideCase, edit, reconsider, reject } from '../../../src/draft/actions/accept-reject.ts';
import { withdrawAnswer } from '../../../src/draft/actions/answers.ts';
import { confirmClauses, confirmEntry } from '../../../src/draft/actions/confirm.ts';
import type { ClauseAnswer, Draft, DraftContext, DraftExample } from '../../../src/draft/draft.ts';
import type { ReviewEntry, ReviewedExample } from '../../../src/draft/review/review.ts';
import { counted } from '../../../src/util/wording.ts';
import { dismiss, notify, reasonOf } from '../../kit/controls/notices.tsx';
import { addCases } from '../../state/cases/edit.ts';
import { viewHistory } from '../../state/editor/view-history.ts';
import { fileAt } from '../../state/project/store.ts';
import { currentPolicy, openDraftStore } from './current-draft.ts';

export const draftHistory = viewHistory('the rules');

export async function decide(label: string, decision: (drafting: DraftContext) => DraftUpdate): Promise<void> {
  const desk = await openDraftStore();
  const { draft, changes } = decision(desk.read());
  draftHistory.apply(changes, label);
  await desk.write(draft);
}

const amend = (change: (drafting: DraftContext) => Draft) =>
  decide('', (drafting) => ({ draft: change(drafting), changes: [] }));

export function reportFailure(deciding: Promise<unknown>): void {
  dismiss('draft');
  deciding.catch((error) => notify('draft', 'bad', reasonOf(error)));
}

export const isOpen = ({ state }: ReviewEntry): boolean => state === 'proposed' || state === 'unreviewed';

export const rejectEntry = (entry: ReviewEntry) =>
  decide(`taking out “${entry.title}”`, (drafting) => reject(drafting, entry));

export const reconsiderEntry = (entry: ReviewEntry) => amend(({ draft }) => reconsider(draft, entry));

export const editEntry = (entry: ReviewEntry, text: string) => amend(({ draft }) => edit(draft, entry, text));

export const confirmStillRight = (entry: ReviewEntry) => amend((drafting) => confirmEntry(drafting, entry));

export const confirmClause = (clause: number) => amend((drafting) => confirmClauses(drafting, [clause]));

export const withdraw = (said: ClauseAnswer) => amend((drafting) => withdrawAnswer(drafting, said));

export const judgeCase = (id: number, state: DraftExample['state']) =>
  amend(({ draft }) => decideCase(draft, id, state));

/** Makes regression cases of them, in the cases file that bears the policy's name. */
export async function keepCases(examples: readonly ReviewedExample[]): Promise<void> {
  const stem = (currentPolicy() ?? '').replace(/^.*\/|\.\w+$/g, '');
  const path = `${stem}.cases.yaml`;
  for (const { name, read } of examples) {
    if (read) await addCases(fileAt(path) ? { path } : { newName: stem }, [{ name, ...read }]);
  }
  notify('draft', 'good', `Added ${counted(examples.length, 'case')} to \`${path}\`.`);
}
