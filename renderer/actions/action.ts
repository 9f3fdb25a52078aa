/** Something the user can do from the command palette and the menu. */
export interface Action {
  id: string;
  label: string;
  menu: 'File' | 'Edit' | 'View' | 'Rules' | 'Cases' | 'Draft' | 'Help';
  /** In Electron's notation, such as `CmdOrCtrl+Shift+F`. */
  shortcut?: string;
  /** The editor hears the shortcut itself, so it is only shown. */
  inEditor?: boolean;
  /** It is offered on the welcome screen too. */
  withoutProject?: boolean;
  /** Loads the editor with `import()`, so that the welcome screen need not wait for it. */
  run(): unknown;
}
