import type { Command, CommandEventName } from '../../../main/protocol/api.ts';
import { mayDiscardEntries } from '../../kit/controls/choices.tsx';
import { dialogsHoldWork } from '../../kit/controls/Dialog.tsx';
import { notify } from '../../kit/controls/notices.tsx';
import { hasUnsentText } from '../../kit/controls/use-unsent.ts';
import { useNavigation } from '../../state/navigation.ts';
import { syncWithDisk } from '../../state/project/save.ts';
import { hasUnsavedWork, useProject } from '../../state/project/store.ts';
import { openRecent } from '../welcome/open-project.ts';
import { isInForm, isOffered, runAction } from './run-action.ts';
import { actionFor } from './shortcuts.ts';

const COMMAND_EVENT: CommandEventName = 'hornbook:command';

const isDialogOpen = (): boolean => document.querySelector('dialog[open]') !== null;

async function openOverDialogs(id: string): Promise<void> {
  if (!dialogsHoldWork() || (await mayDiscardEntries())) await openRecent(id);
}

/** Refuses to paste several cells into one open cell, where they would run together as one value. */
function refuseSheetInCell(event: ClipboardEvent): void {
  if (event.defaultPrevented || !(event.target as Element).closest('.cell-editor')) return;
  const text = event.clipboardData?.getData('text/plain').trim() ?? '';
  // A list or record is written as JSON, which may have several lines.
  if (!/[\t\r\n]/.test(text) || /^[[{]/.test(text)) return;
  event.preventDefault();
  notify('paste', 'open', 'Nothing was pasted: you copied several cells or lines, and this cell holds one value.');
}

function runCommand(command: Command): unknown {
  if (command.name === 'open-recent') return openOverDialogs(command.id);
  if (command.name === 'notice') return notify('shell', 'bad', command.message);
  // The native menu works while a dialog is open, but an action could change what the dialog is asking about.
  return (!isDialogOpen() || command.name === 'undo' || command.name === 'redo') && runAction(command.name);
}

function onKey(event: KeyboardEvent): void {
  const action = actionFor(event);
  if (!action || !isOffered(action, useProject.getState().project !== undefined)) return;
  if (action.inEditor) {
    const isHistory = action.id === 'undo' || action.id === 'redo';
    if (document.activeElement?.closest('#editor') || isInForm()) return;
    // In other views these keys are the view's own, as F2 is in a grid.
    if (!isHistory && (useNavigation.getState().view !== 'rules' || document.activeElement?.closest('aside'))) return;
  }
  event.preventDefault();
  // A cell that is being edited must get the Save key too, so that it commits its text first.
  if (action.id !== 'save') event.stopPropagation();
  if (!isDialogOpen()) void runAction(action.id);
}

/** The native menu, the keyboard and the window's own events. */
export function listenForCommands(): void {
  window.addEventListener(COMMAND_EVENT, (event) => runCommand((event as CustomEvent<Command>).detail));
  window.addEventListener('keydown', onKey, { capture: true });
  window.addEventListener('paste', refuseSheetInCell);
  window.addEventListener('focus', () => void syncWithDisk());
  window.addEventListener('beforeunload', (event) => {
    if (hasUnsavedWork(useProject.getState()) || hasUnsentText() || dialogsHoldWork()) event.preventDefault();
  });
}
