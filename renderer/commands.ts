import type { Command, CommandEventName } from '../main/api.ts';
import { showDialog } from './backend/host.ts';
import { notify } from './design/notices.tsx';
import { exportRules } from './project/exporting.ts';
import { chooseProject, closeProject, openRecent } from './project/opening.ts';
import { catchUpWithDisk, saveAll } from './project/saving.ts';
import { hasUnsavedWork, useProject } from './project/store.ts';
import { showView } from './workspace/navigation.ts';

const COMMAND_EVENT: CommandEventName = 'hornbook:command';

/** The editor keeps its own undo history; a text field has the browser's, and other fields have none. */
async function stepHistory(step: 'undo' | 'redo'): Promise<void> {
  const focused = document.activeElement;
  if (focused?.matches('input[type="text"], textarea') && !focused.matches('.inputarea')) document.execCommand(step);
  else if (!focused?.closest('form, dialog')) (await import('./editor/documents.ts')).stepHistory(step);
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
    case 'view-rules':
      return showView('rules');
    case 'view-graph':
      return showView('graph');
    case 'undo':
    case 'redo':
      return stepHistory(command.name);
    case 'notice':
      return notify('shell', 'bad', command.message);
  }
}

function saveOnShortcut(event: KeyboardEvent): void {
  // On a layout without Latin letters, the key is known only by its position.
  const isS = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() === 's' : event.code === 'KeyS';
  if (!isS || !(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey) return;
  event.preventDefault();
  if (!document.querySelector('dialog[open]')) void saveAll();
}

/** The native menu, the keyboard and the window's own events. */
export function listenForCommands(): void {
  window.addEventListener(COMMAND_EVENT, (event) => run((event as CustomEvent<Command>).detail));
  window.addEventListener('keydown', saveOnShortcut, { capture: true });
  window.addEventListener('focus', () => void catchUpWithDisk());
  window.addEventListener('beforeunload', (event) => {
    if (hasUnsavedWork(useProject.getState())) event.preventDefault();
  });
}
