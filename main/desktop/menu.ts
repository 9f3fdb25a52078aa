import type { MenuItemConstructorOptions as Item } from 'electron';
import type { MenuCommand } from '../api.ts';

export function menuTemplate(platform: NodeJS.Platform, send: (name: MenuCommand) => void): Item[] {
  const mac = platform === 'darwin';
  const line: Item = { type: 'separator' };
  const item = (id: MenuCommand, label: string, accelerator: string): Item => ({
    id,
    label,
    accelerator,
    click: () => send(id),
  });

  const file: Item[] = [
    item('new', 'New Project…', 'CmdOrCtrl+N'),
    item('open-folder', 'Open Project Folder…', 'CmdOrCtrl+O'),
    item('open-file', 'Open Rules File…', 'CmdOrCtrl+Shift+O'),
    line,
    item('save', 'Save', 'CmdOrCtrl+S'),
    item('export', 'Export as JSON…', 'CmdOrCtrl+E'),
    line,
    item('settings', 'Settings…', 'CmdOrCtrl+,'),
    line,
    item('close', 'Close Project', 'CmdOrCtrl+W'),
  ];
  const edit: Item[] = [
    // The built-in undo and redo roles know nothing of the editor's own history.
    item('undo', 'Undo', 'CmdOrCtrl+Z'),
    item('redo', 'Redo', platform === 'win32' ? 'Ctrl+Y' : 'CmdOrCtrl+Shift+Z'),
    line,
    { role: 'cut' },
    { role: 'copy' },
    { role: 'paste' },
    { role: 'selectAll' },
  ];
  const view: Item[] = [
    item('view-rules', 'Rules', 'CmdOrCtrl+1'),
    item('view-graph', 'Graph', 'CmdOrCtrl+2'),
    item('view-cases', 'Cases', 'CmdOrCtrl+3'),
    item('view-bulk', 'Bulk Run', 'CmdOrCtrl+4'),
    item('view-draft', 'Draft', 'CmdOrCtrl+5'),
    line,
    { role: 'resetZoom' },
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    line,
    { role: 'togglefullscreen' },
  ];

  const shared: Item[] = [
    { label: '&File', submenu: mac ? file : [...file, { role: 'quit' }] },
    { label: '&Edit', submenu: edit },
    { label: '&View', submenu: view },
  ];
  return mac
    ? [{ role: 'appMenu' }, ...shared, { role: 'windowMenu' }]
    : [...shared, { label: '&Help', submenu: [{ role: 'about' }] }];
}
