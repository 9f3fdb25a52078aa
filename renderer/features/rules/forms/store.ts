import { create } from 'zustand';
import type { Caret } from '../../../../src/language/editing/rename.ts';
import { useProject } from '../../../state/project/store.ts';

export type AuthoringDialog =
  { kind: 'input' | 'output'; name?: string } | { kind: 'rule' } | { kind: 'rename'; name: string; caret: Caret };

export const useAuthoring = create<{ dialog: AuthoringDialog | undefined }>(() => ({ dialog: undefined }));

export const openDialog = (dialog: AuthoringDialog): void => useAuthoring.setState({ dialog });

export const closeDialog = (): void => useAuthoring.setState({ dialog: undefined });

useProject.subscribe((now, before) => now.opening !== before.opening && closeDialog());
