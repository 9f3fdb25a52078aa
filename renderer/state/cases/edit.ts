import { withoutCasesEnding } from '../../../src/cases/case-paths.ts';
import type { CaseChange, CaseEdit } from '../../../src/cases/editing/edit.ts';
import { ticked } from '../../../src/util/wording.ts';
import { call } from '../../kit/backend/call.ts';
import { dismiss, notify, reasonOf } from '../../kit/controls/notices.tsx';
import { refuseIfNameHasUnsavedText } from '../project/create-file.ts';
import { inFileQueue } from '../project/save.ts';
import { asOpened, fileAt, hasText, useProject } from '../project/store.ts';
import { useReasoning } from '../reasoning/store.ts';
import type { EditJob, EditReply } from './edit.worker.ts';
import EditingWorker from './edit.worker.ts?worker';
import { casesHistory } from './history.ts';
import { type CasePlace, type CaseRow, type NewCase, useCases } from './store.ts';

export const WORKBOOK_IS_READ_ONLY =
  'Hornbook runs workbooks but never writes to them, so that their formulas and formatting are safe. Change this one in your spreadsheet program, or save it as CSV to edit it here.';

/**
 * Successive texts of the file edited last, in all of which a position means the same case.
 * It lets a second cell be changed before the first change has been rerun.
 */
let lineage = { path: '', texts: [] as string[] };
const LINEAGE_KEPT = 20;

let worker: Worker | undefined;

/** Callers take turns, so one reply is awaited at a time. */
function editedText(path: string, text: string, edits: CaseEdit[]): Promise<string> {
  const { rules, outOfDate } = useReasoning.getState();
  if (!rules || outOfDate) throw new Error('Mend the errors in the rules first.');
  const job: EditJob = { path, text, kb: rules.kb, edits, options: useCases.getState().reading.get(path) ?? {} };
  return new Promise((resolve, reject) => {
    worker ??= new EditingWorker();
    worker.onmessage = ({ data }: MessageEvent<EditReply>) =>
      'text' in data ? resolve(data.text) : reject(new Error(data.refusal));
    worker.onerror = (event) => {
      event.preventDefault();
      worker?.terminate();
      worker = undefined;
      reject(new Error(`Hornbook itself failed to edit the file (${event.message}).`));
    };
    worker.postMessage(job);
  });
}

/** `basis` is the text in which the edit's position was counted. Rejects, with words fit to show, if nothing changed. */
function edit(path: string, basis: string | undefined, changes: CaseEdit[], label: string): Promise<void> {
  const { opening } = useProject.getState();
  const textNow = () => (useProject.getState().opening === opening ? fileAt(path)?.text : undefined);
  const overtaken = () => new Error(`${ticked(path)} changed in the meantime. Look at it again, then try once more.`);
  return inFileQueue(async () => {
    const [file, text] = [fileAt(path), textNow()];
    if (!file || text === undefined) throw overtaken();
    if (!hasText(file)) throw new Error(file.fault ?? WORKBOOK_IS_READ_ONLY);
    const alike = lineage.path === path && lineage.texts.at(-1) === text ? lineage.texts : [text];
    if (basis !== undefined && !alike.includes(basis)) throw overtaken();
    const edited = await editedText(path, text, changes);
    if (textNow() !== text) throw overtaken();
    casesHistory.apply([{ path, text: edited }], label);
    lineage = {
      path,
      texts: changes.some(({ kind }) => kind === 'remove') ? [] : [...alike, textNow() ?? ''].slice(-LINEAGE_KEPT),
    };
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
    await edit(
      path,
      undefined,
      added,
      `adding ${cases.length === 1 ? `“${cases[0]?.name}”` : `${cases.length} cases`}`,
    );
    return { path, index };
  }
  const { project, opening } = useProject.getState();
  return inFileQueue(async () => {
    refuseIfNameHasUnsavedText(`${withoutCasesEnding(target.newName)}.cases.yaml`);
    const text = await editedText('new.cases.yaml', '', added);
    const file = await call('createCases', { project: project?.id ?? '', name: target.newName, text });
    useProject.setState((now) => (now.opening === opening ? { files: [...now.files, asOpened(file)] } : {}));
    return { path: file.path, index: 0 };
  });
}

/** For an edit that has no dialog of its own in which to be refused. */
export function reportRefusal(editing: Promise<unknown>): void {
  dismiss('case edit');
  editing.catch((error) => notify('case edit', 'bad', `The case was not changed. ${reasonOf(error)}`));
}
