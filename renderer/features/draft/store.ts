import { create } from 'zustand';
import type { Draft } from '../../../src/draft/draft.ts';
import type { Review, ReviewEntry } from '../../../src/draft/review/review.ts';
import { projectId, useProject } from '../../state/project/store.ts';

export type DraftTab = 'rules' | 'variables' | 'cases' | 'checks';

export interface DraftSelection {
  /** The side that was clicked stays where it is, and the other scrolls to match. */
  from: 'policy' | 'rules' | 'checks';
  clauses: number[];
  entries: string[];
}

interface DraftState {
  /** The policy that was picked; the first one if none was. */
  policy?: string;
  /** The last draft that was checked. */
  shown?: { draft: Draft; review: Review };
  working: boolean;
  /** Why the draft cannot be shown. */
  fault?: string;
  part: DraftTab;
  selection?: DraftSelection;
  running?: { doing: string; received: number; cancel(): void };
  /** How the last run or reply went. */
  outcome?: { tone: 'bad' | 'known'; lines: string[] };
  /** What could not be read in the file that the policy came from. It stays while the policy is drafted. */
  readingNotes: string[];
  dialog?: 'chat' | 'add-policy';
}

/** Text that the user has typed for one policy's draft and not submitted. It survives a change of tab or policy. */
interface Typed {
  /** A reply that was pasted from a chat window. */
  pasted: string;
  /** The edited text of proposals, by entry id. */
  edits: Record<string, string | undefined>;
  /** Answers and instructions, by the text of their clause, whose number may change. */
  remarks: Record<string, string | undefined>;
}

export const useDraft = create<DraftState & Typed>(() => ({
  working: false,
  part: 'rules',
  readingNotes: [],
  pasted: '',
  edits: {},
  remarks: {},
}));

export const typeOver = ({ id }: ReviewEntry, text: string | undefined): void =>
  useDraft.setState(({ edits }) => ({ edits: { ...edits, [id]: text } }));

export function proposalsTypedOver(): number[] {
  const { shown, edits } = useDraft.getState();
  return shown?.review.entries.flatMap(({ id, proposal }) => (edits[id] === undefined ? [] : (proposal ?? []))) ?? [];
}

/** The typed text of the drafts that are not shown, by project and policy. */
const typedByDraft = new Map<string, Typed>();

// A pasted reply does not count here, because its dialog warns about it.
const hasUnsentText = ({ edits, remarks }: Typed): boolean =>
  [...Object.values(edits), ...Object.values(remarks)].some((text) => text?.trim());

function leaveDraft(project: string, policy: string | undefined): void {
  const { running, shown, pasted, edits, remarks } = useDraft.getState();
  running?.cancel();
  if (shown) typedByDraft.set(`${project} ${shown.draft.policy.file}`, { pasted, edits, remarks });
  useDraft.setState({ ...useDraft.getInitialState(), policy }, true);
}

export const pickPolicy = (policy: string | undefined): void => leaveDraft(projectId(), policy);

/** Removes and returns what was typed for this policy's draft when it was last shown. */
export function restoreTyped(policy: string): Partial<Typed> {
  const key = `${projectId()} ${policy}`;
  const typed = typedByDraft.get(key);
  typedByDraft.delete(key);
  return typed ?? {};
}

useProject.subscribe((now, before) => {
  if (now.opening !== before.opening) leaveDraft(before.project?.id ?? '', undefined);
  // The picked policy stays picked when it is renamed.
  const { policy } = useDraft.getState();
  const isNew = (path: string) => !before.files.some((file) => file.path === path);
  const renamed = policy && now.files.find(({ path, formerPath }) => formerPath === policy && isNew(path));
  if (renamed) useDraft.setState({ policy: renamed.path });
});

window.addEventListener('beforeunload', (event) => {
  if ([useDraft.getState(), ...typedByDraft.values()].some(hasUnsentText)) event.preventDefault();
});
