import type { Command, CommandEventName } from '../main/api.ts';
import { showDialog } from './backend/host.ts';
import { isShortcut } from './design/keys.ts';
import { notify } from './design/notices.tsx';
import { exportRules } from './project/exporting.ts';
import { chooseProject, closeProject, openRecent } from './project/opening.ts';
import { catchUpWithDisk, saveAll } from './project/saving.ts';
import { hasUnsavedWork, useProject } from './project/store.ts';
import { showView, useNavigation } from './workspace/navigation.ts';

const COMMAND_EVENT: CommandEventName = 'hornbook:command';

/** The selected case can be accepted from any view, and undone from there too. */
function isAtCases(): boolean {
  const { view, detail } = useNavigation.getState();
  return view === 'cases' || (view !== 'draft' && detail === 'case' && !document.activeElement?.closest('#editor'));
}

const isAtDraft = (): boolean => useNavigation.getState().view === 'draft';

/** The editor keeps its own undo history; a text field has the browser's, and other fields have none. */
async function stepHistory(step: 'undo' | 'redo'): Promise<void> {
  const focused = document.activeElement;
  if (focused?.matches('input[type="text"], textarea') && !focused.matches('.inputarea')) document.execCommand(step);
  else if (focused?.closest('form, dialog')) return;
  else if (isAtCases()) await (await import('./cases/history.ts')).casesHistory.step(step);
  else if (isAtDraft()) await (await import('./draft/deciding.ts')).draftHistory.step(step);
  else (await import('./editor/documents.ts')).stepHistory(step);
}

function run(command: Command): unknown {
  switch (command.name) {
    case 'new':
      return showDialog('new');
    case 'open-folder':
      return chooseProject('folder');
    case 'open-file':
      return chooseProject('file');
    case 'open-recent':
      return openRecent(command.id);
    case 'save':
      return saveAll();
    case 'export':
      return exportRules();
    case 'close':
      return closeProject();
    case 'settings':
      return showDialog('settings');
    case 'view-rules':
      return showView('rules');
    case 'view-graph':
      return showView('graph');
    case 'view-cases':
      return showView('cases');
    case 'view-bulk':
      return showView('bulk');
    case 'view-draft':
      return showView('draft');
    case 'undo':
    case 'redo':
      return stepHistory(command.name);
    case 'notice':
      return notify('shell', 'bad', command.message);
  }
}

function saveOnShortcut(event: KeyboardEvent): void {
  if (!isShortcut(event, 's')) return;
  event.preventDefault();
  if (!document.querySelector('dialog[open]')) void saveAll();
}

/** The editor and text fields hear these keys themselves. */
function undoOnShortcut(event: KeyboardEvent): void {
  const isRedo = isShortcut(event, 'z', { shift: true }) || isShortcut(event, 'y');
  if (!(isRedo || isShortcut(event, 'z')) || !(isAtCases() || isAtDraft())) return;
  if (document.activeElement?.closest('input[type="text"], textarea, form, dialog')) return;
  event.preventDefault();
  void stepHistory(isRedo ? 'redo' : 'undo');
}

/** The native menu, the keyboard and the window's own events. */
export function listenForCommands(): void {
  window.addEventListener(COMMAND_EVENT, (event) => run((event as CustomEvent<Command>).detail));
  window.addEventListener('keydown', saveOnShortcut, { capture: true });
  window.addEventListener('keydown', undoOnShortcut);
  window.addEventListener('focus', () => void catchUpWithDisk());
  window.addEventListener('beforeunload', (event) => {
    if (hasUnsavedWork(useProject.getState())) event.preventDefault();
  });
}
