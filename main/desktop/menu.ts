import type { ContextMenuParams, MenuItemConstructorOptions as Item } from 'electron';
import { type ActionId, menus } from '../protocol/actions.ts';

const SEPARATOR: Item = { type: 'separator' };

export function menuTemplate(platform: NodeJS.Platform, send: (name: ActionId) => void): Item[] {
  const mac = platform === 'darwin';
  const roles = (...names: NonNullable<Item['role']>[]): Item[] => [SEPARATOR, ...names.map((role) => ({ role }))];
  // Undo and Redo are ours, because the built-in roles know nothing of the editor's own history.
  const builtIn: Record<string, Item[]> = {
    File: mac ? [] : roles('quit'),
    Edit: roles('cut', 'copy', 'paste', 'selectAll'),
    View: roles('resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen'),
    Help: mac ? [] : roles('about'),
  };
  const ours = menus.map(([name, groups]): Item => {
    const items = groups.flatMap((group, at) => [
      ...(at > 0 ? [SEPARATOR] : []),
      ...group.map(
        ({ id, label, keys }): Item => ({ id, label, ...(keys && { accelerator: keys }), click: () => send(id) }),
      ),
    ]);
    return { label: `&${name}`, submenu: [...items, ...(builtIn[name] ?? [])] };
  });
  return mac ? [{ role: 'appMenu' }, ...ours.slice(0, -1), { role: 'windowMenu' }, ...ours.slice(-1)] : ours;
}

/** What a right click offers in a text field or on selected text, and elsewhere nothing. Electron has no menu of its own. */
export function contextMenuTemplate({ isEditable, selectionText, editFlags }: ContextMenuParams): Item[] {
  if (!isEditable) return selectionText ? [{ role: 'copy' }] : [];
  return [
    { role: 'cut', enabled: editFlags.canCut },
    { role: 'copy', enabled: editFlags.canCopy },
    { role: 'paste', enabled: editFlags.canPaste },
    SEPARATOR,
    { role: 'selectAll', enabled: editFlags.canSelectAll },
  ];
}
