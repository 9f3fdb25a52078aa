import { create } from 'zustand';
import { useProject } from '../project/store.ts';

export type NewKind = 'rules' | 'policy' | 'cases';

export type FileDialog =
  { name: 'new'; kind: NewKind; folder: string } | { name: 'rename' | 'history'; path: string } | { name: 'deleted' };

interface Files {
  dialog: FileDialog | undefined;
  folded: ReadonlySet<string>;
}

export const useFiles = create<Files>(() => ({ dialog: undefined, folded: new Set() }));

export const showFileDialog = (dialog: FileDialog): void => useFiles.setState({ dialog });

export const closeFileDialog = (): void => useFiles.setState({ dialog: undefined });

useProject.subscribe((now, before) => {
  if (now.opening !== before.opening) useFiles.setState(useFiles.getInitialState());
});
