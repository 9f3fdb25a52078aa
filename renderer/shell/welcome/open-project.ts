import type { Project } from '../../../main/protocol/api.ts';
import type { Imported } from '../../../src/formats/importing/imported.ts';
import { messageOf } from '../../../src/util/catching.ts';
import { listed, ticked } from '../../../src/util/wording.ts';
import { mayLeaveConsultation } from '../../features/consult/confirm-leave.ts';
import { call } from '../../kit/backend/call.ts';
import { isDesktop, useHost } from '../../kit/backend/host.ts';
import { choose, mayDiscardEntries } from '../../kit/controls/choices.tsx';
import { dismissAll, notify } from '../../kit/controls/notices.tsx';
import { hasUnsentText } from '../../kit/controls/use-unsent.ts';
import { applyTheme } from '../../kit/theme/theme.ts';
import { showDialog } from '../../state/dialog.ts';
import { resetNavigation, showView, type View } from '../../state/navigation.ts';
import { mayDiscard } from '../../state/project/discard.ts';
import { requireRules, withEncodingsChosen } from '../../state/project/encodings.ts';
import { inFileQueue, saveAll } from '../../state/project/save.ts';
import { asOpened, isUnsaved, type OpenFile, useProject } from '../../state/project/store.ts';
import { resetTry } from '../../state/try/store.ts';

const HAS_RULE = /^(?:rule|table|define|default)\s|^[^#\n]*(?:->|→)/m;

/** A project whose rules are all still in a draft opens at its review. */
const awaitsReview = ({ files }: Project): boolean =>
  files.some(({ kind }) => kind === 'draft') &&
  !files.some(({ kind, text }) => kind === 'rules' && HAS_RULE.test(text));

function show(project: Project | undefined, view?: View): void {
  dismissAll();
  showDialog(undefined);
  resetTry();
  resetNavigation(project?.files.find(({ kind }) => kind === 'rules')?.path);
  showView(view ?? (project && awaitsReview(project) ? 'draft' : 'rules'));
  useProject.setState(({ opening }) => ({
    project: project && { id: project.id, name: project.name, location: project.location },
    files: project?.files.map(asOpened) ?? [],
    documents: project?.documents ?? [],
    sheets: project?.sheets ?? [],
    unread: project?.unread.map(({ path }) => path) ?? [],
    opening: opening + 1,
  }));
  if (project?.notices.length) notify('left out', 'bad', project.notices.join(' '));
}

const report = (error: unknown): void => notify('open', 'bad', messageOf(error));

/** `discarded` are files whose edits the user has already agreed to lose. */
async function mayLeave(discarded: OpenFile[] = []): Promise<boolean> {
  // Waits for queued edits to cases, which may not have reached the text yet.
  await inFileQueue(async () => undefined);
  const unsaved = useProject.getState().files.filter((file) => isUnsaved(file) && !discarded.includes(file));
  if (unsaved.length === 0) return true;
  const choice = await choose({
    title: 'Save your changes first?',
    message: `Your changes to ${listed(unsaved.map(({ path }) => ticked(path)))} are not saved.`,
    options: [
      { value: 'discard', label: 'Discard changes', style: 'danger' },
      { value: 'save', label: 'Save', style: 'primary' },
    ],
  });
  if (choice === 'discard') return mayDiscard(unsaved.map(({ path }) => path));
  return choice === 'save' && saveAll();
}

const mayLeaveAll = async (): Promise<boolean> =>
  (!hasUnsentText() || (await mayDiscardEntries())) && (await mayLeaveConsultation()) && mayLeave();

/** Every way of opening another project goes through here. Rejects when that project cannot be opened. */
async function switchTo(open: () => Promise<Project | null>, view?: View): Promise<void> {
  if (!(await mayLeaveAll())) return;
  const { files } = useProject.getState();
  const found = await open();
  const project = found && requireRules(await withEncodingsChosen(found));
  // Opening can be slow, and the user may have typed more meanwhile.
  if (project && (await mayLeave(files))) show(project, view);
}

export const openSample = (id: string) => switchTo(() => call('openSample', { id })).catch(report);
export const openRecent = (id: string) => switchTo(() => call('openRecent', { id })).catch(report);
export const openLocation = (location: string) => switchTo(() => call('openLocation', { location }));
export const createProject = (name: string, fromPolicy: boolean) =>
  switchTo(() => call('newProject', { name, starter: !fromPolicy }), fromPolicy ? 'draft' : 'rules');
export const createImportedProject = (name: string, { rules, cases, sheets }: Imported) =>
  switchTo(() => call('newProject', { name, imported: { rules, cases, sheets } }));

export async function chooseProject(kind: 'folder' | 'file'): Promise<void> {
  if (isDesktop()) await switchTo(() => call('chooseProject', { kind })).catch(report);
  else showDialog('open');
}

export async function closeProject(): Promise<void> {
  const { project } = useProject.getState();
  if (!project || !(await mayLeaveAll())) return;
  show(undefined);
  await call('closeProject', { project: project.id })
    .then(async () => useHost.setState({ start: await call('start', {}) }))
    .catch(report);
}

export const forgetRecent = (id: string): Promise<void> =>
  call('forgetRecent', { id })
    .then((recent) => useHost.setState(({ start }) => (start ? { start: { ...start, recent } } : {})))
    .catch(report);

export async function launch(): Promise<void> {
  try {
    const { project, notice, ...start } = await call('start', {});
    applyTheme(start.settings.theme);
    if (project) await withEncodingsChosen(project).then(requireRules).then(show).catch(report);
    useHost.setState({ start, fault: undefined });
    if (notice) notify('launch', 'bad', notice);
  } catch (error) {
    useHost.setState({ fault: messageOf(error) });
  }
}
