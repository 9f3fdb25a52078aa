/** Everything that a user can ask for by name. The native menu, the window's menu, the palette and the keys all read this. */

interface Described {
  id: string;
  label: string;
  /** As Electron writes them. */
  keys?: string;
  /** The editor handles these keys itself. */
  inEditor?: true;
  /** A browser keeps these keys for itself. */
  desktopKeys?: true;
}

/** By menu, in groups between which a line is drawn. */
export const MENUS = {
  File: [
    [
      { id: 'new-from-policy', label: 'Start from a policy…' },
      { id: 'new', label: 'New project…', keys: 'CmdOrCtrl+N', desktopKeys: true },
      { id: 'open-folder', label: 'Open a project…', keys: 'CmdOrCtrl+O' },
      { id: 'open-file', label: 'Open a rules file…', keys: 'CmdOrCtrl+Shift+O', desktopKeys: true },
      { id: 'import', label: 'Import rules from DMN or JSON…' },
    ],
    [
      { id: 'new-rules', label: 'New rules file…' },
      { id: 'new-policy', label: 'New policy file…' },
      { id: 'new-cases', label: 'New cases file…' },
      { id: 'rename-file', label: 'Rename this file…' },
      { id: 'delete-file', label: 'Delete this file' },
      { id: 'deleted-files', label: 'Restore a deleted file…' },
      { id: 'local-history', label: 'Restore an earlier save…' },
      { id: 'text-encodings', label: 'Choose text encodings…' },
    ],
    [
      { id: 'save', label: 'Save', keys: 'CmdOrCtrl+S' },
      { id: 'export', label: 'Export the rules…', keys: 'CmdOrCtrl+E' },
      { id: 'export-svg', label: 'Export the graph as SVG…' },
      { id: 'export-png', label: 'Export the graph as PNG…' },
    ],
    [
      { id: 'settings', label: 'Settings…', keys: 'CmdOrCtrl+,' },
      { id: 'close', label: 'Close the project', keys: 'CmdOrCtrl+W', desktopKeys: true },
    ],
  ],
  Edit: [
    [
      { id: 'undo', label: 'Undo', keys: 'CmdOrCtrl+Z', inEditor: true },
      { id: 'redo', label: 'Redo', keys: 'CmdOrCtrl+Shift+Z', inEditor: true },
    ],
    [
      { id: 'find', label: 'Find and replace', keys: 'CmdOrCtrl+F', inEditor: true },
      { id: 'complete', label: 'Suggest what comes next', keys: 'Ctrl+Space', inEditor: true },
      { id: 'quick-fix', label: 'Quick fix…', keys: 'CmdOrCtrl+.', inEditor: true },
      { id: 'rename', label: 'Rename everywhere…', keys: 'F2', inEditor: true },
      { id: 'format', label: 'Format the file', keys: 'Shift+Alt+F', inEditor: true },
    ],
    [
      { id: 'repeat-rows', label: 'Duplicate the selected rows' },
      { id: 'rows-up', label: 'Move the selected rows up' },
      { id: 'rows-down', label: 'Move the selected rows down' },
      { id: 'delete-rows', label: 'Delete the selected rows' },
      { id: 'change-column', label: 'Change the selected column…' },
      { id: 'columns-left', label: 'Move the selected columns left' },
      { id: 'columns-right', label: 'Move the selected columns right' },
      { id: 'delete-columns', label: 'Delete the selected columns' },
      { id: 'quote-table', label: 'Quote the table’s source…' },
      { id: 'delete-table', label: 'Delete the table' },
    ],
  ],
  Add: [
    [
      { id: 'add-input', label: 'Add an input…' },
      { id: 'add-output', label: 'Add an output…' },
      { id: 'add-rule', label: 'Add a rule…' },
      { id: 'add-dated-value', label: 'Add a dated value…' },
      { id: 'add-requirement', label: 'Add a requirement…' },
      { id: 'new-table', label: 'Add a table…' },
      { id: 'import-table', label: 'Import a sheet as a table…' },
      { id: 'add-row', label: 'Add a row to the table' },
      { id: 'add-column', label: 'Add a column to the table…' },
    ],
    [
      { id: 'add-case', label: 'Add a case…' },
      { id: 'add-policy', label: 'Add a policy to draft from…' },
    ],
  ],
  Prove: [
    [
      { id: 'verify', label: 'Verify the rules' },
      { id: 'compare', label: 'Compare with another version' },
      { id: 'generate-cases', label: 'Generate cases…' },
    ],
    [
      { id: 'suggest-facts', label: 'What would make this true?' },
      { id: 'suggest-plan', label: 'Plan a change' },
      { id: 'suggest-range', label: 'Best and worst case' },
    ],
  ],
  Go: [
    [
      { id: 'definition', label: 'Go to definition', keys: 'F12', inEditor: true },
      { id: 'uses', label: 'Find uses', keys: 'Shift+F12', inEditor: true },
      { id: 'outline', label: 'Outline…' },
      { id: 'next-problem', label: 'Go to the next problem', keys: 'F8', inEditor: true },
      { id: 'search-graph', label: 'Search the graph…' },
      { id: 'try', label: 'Go to the facts in Try' },
    ],
  ],
  View: [
    [{ id: 'palette', label: 'Command palette…', keys: 'CmdOrCtrl+K' }],
    [
      { id: 'view-rules', label: 'Rules', keys: 'CmdOrCtrl+1' },
      { id: 'view-tables', label: 'Tables', keys: 'CmdOrCtrl+2' },
      { id: 'view-graph', label: 'Graph', keys: 'CmdOrCtrl+3' },
      { id: 'view-cases', label: 'Cases', keys: 'CmdOrCtrl+4' },
      { id: 'view-bulk', label: 'Bulk run', keys: 'CmdOrCtrl+5' },
      { id: 'view-draft', label: 'Draft', keys: 'CmdOrCtrl+6' },
      { id: 'view-verify', label: 'Verify', keys: 'CmdOrCtrl+7' },
      { id: 'view-compare', label: 'Compare', keys: 'CmdOrCtrl+8' },
      { id: 'view-consult', label: 'Consult', keys: 'CmdOrCtrl+9' },
    ],
    [
      { id: 'toggle-files', label: 'Show or hide the files', keys: 'CmdOrCtrl+B' },
      { id: 'show-explanation', label: 'Explanation' },
      { id: 'show-problems', label: 'Problems', keys: 'CmdOrCtrl+Shift+M' },
      { id: 'show-coverage', label: 'Coverage' },
      { id: 'fold-all', label: 'Fold every statement' },
      { id: 'unfold-all', label: 'Unfold every statement' },
    ],
    [
      { id: 'theme-system', label: 'Theme: follow the system' },
      { id: 'theme-light', label: 'Theme: light' },
      { id: 'theme-dark', label: 'Theme: dark' },
    ],
  ],
  Help: [[{ id: 'reference', label: 'Language reference', keys: 'F1' }]],
} as const satisfies Record<string, readonly (readonly Described[])[]>;

export type ActionId = (typeof MENUS)[keyof typeof MENUS][number][number]['id'];

export interface MenuAction extends Described {
  id: ActionId;
}

export const menus: [name: string, groups: readonly (readonly MenuAction[])[]][] = Object.entries(MENUS);

export const actions: MenuAction[] = menus.flatMap(([, groups]) => groups.flat());
