import { createProjectStore } from '../../state/project/store.ts';

export type NewKind = 'rules' | 'policy' | 'cases';

type FileDialog =
  { name: 'new'; kind: NewKind; folder: string } | { name: 'rename' | 'history'; path: string } | { name: 'deleted' };

interface Files {
  dialog?: FileDialog;
  folded: ReadonlySet<string>;
  /** The row of the tree that the keyboard is on. */
  focused?: string;
}

export const useFiles = createProjectStore<Files>({ folded: new Set() });

export const showFileDialog = (dialog: FileDialog): void => useFiles.setState({ dialog });

export const closeFileDialog = (): void => useFiles.setState({ dialog: undefined });
