import type { ActionId, MenuAction } from '../../../main/protocol/actions.ts';
import { attempt } from '../../kit/controls/notices.tsx';
import { chooseTheme } from '../../kit/theme/theme.ts';
import { showDialog } from '../../state/dialog.ts';
import { useProject } from '../../state/project/store.ts';
import { chooseProject } from '../welcome/open-project.ts';
import type { projectActions } from './project-actions.ts';

const ANYWHERE: Record<Exclude<ActionId, keyof typeof projectActions>, () => unknown> = {
  new: () => showDialog('new'),
  'new-from-policy': () => showDialog('new-from-policy'),
  'open-folder': () => chooseProject('folder'),
  'open-file': () => chooseProject('file'),
  import: () => showDialog('import'),
  settings: () => showDialog('settings'),
  palette: () => showDialog('palette'),
  'theme-system': () => chooseTheme('system'),
  'theme-light': () => chooseTheme('light'),
  'theme-dark': () => chooseTheme('dark'),
};

const isAnywhere = (id: ActionId): id is keyof typeof ANYWHERE => id in ANYWHERE;

export const isOffered = ({ id }: MenuAction, hasProject: boolean): boolean => hasProject || isAnywhere(id);

/** In a form, Undo and Redo use the browser's own history and must not change the rules. */
export const isInForm = (): boolean =>
  !document.activeElement?.closest('#editor') &&
  !!document.activeElement?.closest('input[type="text"], input[type="search"], textarea, form, dialog');

export const runAction = (id: ActionId): Promise<void> =>
  attempt(async () => {
    if ((id === 'undo' || id === 'redo') && isInForm()) document.execCommand(id);
    else if (isAnywhere(id)) await ANYWHERE[id]();
    else if (useProject.getState().project) await (await import('./project-actions.ts')).projectActions[id]();
  });
