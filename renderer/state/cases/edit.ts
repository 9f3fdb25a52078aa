import { withoutCasesEnding } from '../../../src/cases/case-paths.ts';
import type { CaseChange, CaseEdit } from '../../../src/cases/editing/edit.ts';
import { messageOf } from '../../../src/util/catching.ts';
import { ticked } from '../../../src/util/wording.ts';
import { call } from '../../kit/backend/call.ts';
import { dismiss, notify } from '../../kit/controls/notices.tsx';
import { WorkerClient } from '../../kit/workers/worker-client.ts';
import { addFileToProject } from '../project/create-file.ts';
import { inFileQueue } from '../project/save.ts';
import { fileAt, hasText, projectGuard } from '../project/store.ts';
import { useReasoning } from '../reasoning/store.ts';
import type { casesApi } from './cases.worker.ts';
import CasesWorker from './cases.worker.ts?worker';
import { casesHistory } from './history.ts';
import { type CasePlace, type CaseRow, type NewCase, useCases } from './store.ts';

export const WORKBOOK_IS_READ_ONLY =
  'Hornbook runs workbooks but never writes to them, so that their formulas and formatting are safe. Change this one in your spreadsheet program, or save it as CSV to edit it here.';

/**
 * Successive texts of the file that was edited last, in all of which each case has the same index.
 * They let the user change a second cell before the cases have been run again after the first change.
 */
let recent = { path: '', texts: [] as string[] };
const MAX_RECENT_TEXTS = 20;

/** Not the worker that runs the cases, which may be busy or be terminated. */
const worker = new WorkerClient<typeof casesApi>(CasesWorker, 'edit the file');

function editedText(path: string, text: string, edits: CaseEdit[]): Promise<string> {
  const { rules, outOfDate } = useReasoning.getState();
  if (!rules || outOfDate) throw new Error('Mend the errors in the rules first.');
  return worker.call('editCases', path, text, rules.kb, edits, useCases.getState().reading.get(path) ?? {});
}

/** `baseText` is the text that the edit's index refers to. Rejects, with a message for the user, if nothing changed. */
function edit(path: string, baseText: string | undefined, changes: CaseEdit[], label: string): Promise<void> {
  const isSameProject = projectGuard();
  const textNow = () => (isSameProject() ? fileAt(path)?.text : undefined);
  const changedMeanwhile = () =>
    new Error(`${ticked(path)} changed in the meantime. Look at it again, then try once more.`);
  return inFileQueue(async () => {
    const [file, text] = [fileAt(path), textNow()];
    if (!file || text === undefined) throw changedMeanwhile();
    if (!hasText(file)) throw new Error(file.fault ?? WORKBOOK_IS_READ_ONLY);
    const equivalent = recent.path === path && recent.texts.at(-1) === text ? recent.texts : [text];
    if (baseText !== undefined && !equivalent.includes(baseText)) throw changedMeanwhile();
    const edited = await editedText(path, text, changes);
    if (textNow() !== text) throw changedMeanwhile();
    casesHistory.apply([{ path, text: edited }], label);
    const keepsIndexes = changes.every(({ kind }) => kind !== 'remove');
    recent = { path, texts: keepsIndexes ? [...equivalent, textNow() ?? ''].slice(-MAX_RECENT_TEXTS) : [] };
  });
}

export const changeCase = ({ path, index, source }: CaseRow, change: CaseChange, label: string): Promise<void> =>
  edit(path, source.text, [{ kind: 'change', index, change }], label);

export async function removeCase({ path, index, source, content }: CaseRow): Promise<void> {
  await edit(path, source.text, [{ kind: 'remove', index }], `deleting “${content.name}”`);
  useCases.setState({ selected: undefined });
}

/** A file of the project, or the name for a new one. */
export type CasesTarget = { path: string } | { newName: string };

/** A new file is written at once, with its first cases: an empty one left on disk would fail every run. */
export async function addCases(target: CasesTarget, cases: NewCase[]): Promise<CasePlace> {
  const added = cases.map((content): CaseEdit => ({ kind: 'add', content }));
  if ('path' in target) {
    const { path } = target;
    const index = useCases.getState().run?.files.find((file) => file.path === path)?.cases.length ?? 0;
    const what = cases.length === 1 ? `“${cases[0]?.name}”` : `${cases.length} cases`;
    await edit(path, undefined, added, `adding ${what}`);
    return { path, index };
  }
  const file = await addFileToProject(`${withoutCasesEnding(target.newName)}.cases.yaml`, async (project) =>
    call('createCases', { project, name: target.newName, text: await editedText('new.cases.yaml', '', added) }),
  );
  return { path: file.path, index: 0 };
}

/** For an edit that has no dialog in which to show an error. */
export function reportRefusal(editing: Promise<unknown>): void {
  dismiss('case edit');
  editing.catch((error) => notify('case edit', 'bad', `The case was not changed. ${messageOf(error)}`));
}
