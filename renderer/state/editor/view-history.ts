import type { Source } from '../../../src/language/syntax/diagnostic.ts';
import { notify } from '../../kit/controls/notices.tsx';
import { inFileQueue } from '../project/save.ts';
import { createProjectStore, useProject } from '../project/store.ts';
import { documentAt } from './documents.ts';
import { type Direction, editFiles } from './edit-files.ts';

/** One entry on a file's own undo stack, between two of its model's versions. */
interface Step {
  path: string;
  label: string;
  before: number | undefined;
  after: number | undefined;
}

interface Steps {
  done: Step[];
  undone: Step[];
}

const versionOf = (path: string): number | undefined => documentAt(path)?.model.getAlternativeVersionId();

/** A step is skipped if the file was typed in afterwards, since Undo would then take back that typing out of sight. */
const NEXT = {
  undo: ({ done }: Steps) => done.findLast(({ path, after }) => versionOf(path) === after),
  redo: ({ undone }: Steps) => undone.findLast(({ path, before }) => versionOf(path) === before),
};

/** Undo and Redo for one view. It records the order of the view's edits, which are on the editor's undo stacks. */
export function viewHistory(subject: string) {
  const useSteps = createProjectStore<Steps>({ done: [], undone: [] });

  function apply(changes: readonly Source[], label: string): void {
    const path = changes.find((change) => documentAt(change.path)?.text !== change.text)?.path;
    if (path === undefined) return;
    const before = versionOf(path);
    editFiles(changes);
    useSteps.setState(({ done }) => ({ done: [...done, { path, label, before, after: versionOf(path) }], undone: [] }));
  }

  const step = (direction: Direction): Promise<void> =>
    inFileQueue(async () => {
      const { done, undone } = useSteps.getState();
      const next = NEXT[direction]({ done, undone });
      const model = documentAt(next?.path)?.model;
      if (!next || !model) return notify('history', 'known', `There is no change to ${subject} to ${direction} here.`);
      const others = (steps: Step[]) => steps.filter((other) => other !== next);
      await model[direction]();
      if (direction === 'undo') {
        useSteps.setState({ done: others(done), undone: [...undone, next] });
        return notify('history', 'known', `Undid ${next.label}.`);
      }
      // Typing that was undone in the editor has taken this step's place on the stack.
      const isRedone = versionOf(next.path) === next.after;
      if (!isRedone && versionOf(next.path) !== next.before) await model.undo();
      useSteps.setState({ done: isRedone ? [...done, next] : done, undone: others(undone) });
      notify('history', 'known', isRedone ? `Redid ${next.label}.` : 'That change can no longer be redone.');
    });

  // Typing in a file changes which steps can be taken.
  useProject.subscribe((now, before) => now.files !== before.files && useSteps.setState({}));

  return { apply, step, useNext: (direction: Direction) => useSteps(NEXT[direction]) };
}
