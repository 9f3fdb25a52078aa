import { create } from 'zustand';
import { useProject } from '../../state/project/store.ts';

export type NewKind = 'rules' | 'policy' | 'cases';

export type FileDialog =
  { name: 'new'; kind: NewKind; folder: string } | { name: 'rename' | 'history'; path: string } | { name: 'deleted' };

interface Files {
  dialog: FileDialog | undefined;
  folded: ReadonlySet<string>;
  /** The row of the tree that the keyboard is on. */
  focused: string | undefined;
}

export const useFiles = create<Files>(() => ({ dialog: undefined, folded: new Set(), focused: undefined }));

export const showFileDialog = (dialog: FileDialog): void => useFiles.setState({ dialog });

export const closeFileDialog = (): void => useFiles.setState({ dialog: undefined });

useProject.subscribe((now, before) => {
  if (now.opening !== before.opening) useFiles.setState(useFiles.getInitialState());
});
