import { create } from 'zustand';
import { notify } from '../design/notices.tsx';
import { documentAt, replaceText } from '../editor/documents.ts';
import { inTurn } from '../project/saving.ts';
import { useProject } from '../project/store.ts';

/** One entry on a file's own undo stack, between two of its model's versions. */
interface Step {
  path: string;
  label: string;
  before: number;
  after: number;
}

interface History {
  done: Step[];
  undone: Step[];
}

/** The order of the edits made from the Cases view, which may span files. The edits themselves are the editor's. */
export const useHistory = create<History>(() => ({ done: [], undone: [] }));

const versionOf = (path: string): number | undefined => documentAt(path)?.model.getAlternativeVersionId();

/** A step that lies under later typing is passed over, since undoing would take back that typing unseen. */
export const nextUndo = ({ done }: History): Step | undefined =>
  done.findLast(({ path, after }) => versionOf(path) === after);

export const nextRedo = ({ undone }: History): Step | undefined =>
  undone.findLast(({ path, before }) => versionOf(path) === before);

export function applyEdit(path: string, text: string, label: string): void {
  const document = documentAt(path);
  if (!document) throw new Error(`${path} is no longer open.`);
  if (document.text === text) return;
  const before = document.model.getAlternativeVersionId();
  replaceText(document, text);
  const step = { path, label, before, after: document.model.getAlternativeVersionId() };
  useHistory.setState(({ done }) => ({ done: [...done, step], undone: [] }));
}

export function stepCases(direction: 'undo' | 'redo'): Promise<void> {
  return inTurn(async () => {
    const { done, undone } = useHistory.getState();
    const step = (direction === 'undo' ? nextUndo : nextRedo)({ done, undone });
    const model = documentAt(step?.path)?.model;
    if (!step || !model) return notify('history', 'known', `There is no change to the cases to ${direction} here.`);
    const others = (steps: Step[]) => steps.filter((other) => other !== step);
    await model[direction]();
    if (direction === 'undo') {
      useHistory.setState({ done: others(done), undone: [...undone, step] });
      return notify('history', 'known', `Undid ${step.label}.`);
    }
    // Typing that was undone in the editor has taken this step's place on the stack.
    const isRedone = versionOf(step.path) === step.after;
    if (!isRedone && versionOf(step.path) !== step.before) await model.undo();
    useHistory.setState({ done: isRedone ? [...done, step] : done, undone: others(undone) });
    notify('history', 'known', isRedone ? `Redid ${step.label}.` : 'That change can no longer be redone.');
  });
}

useProject.subscribe((now, before) => {
  if (now.opening !== before.opening) useHistory.setState(useHistory.getInitialState());
  // Typing in a file changes which steps can be taken.
  else if (now.files !== before.files) useHistory.setState({});
});
