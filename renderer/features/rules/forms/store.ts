import { create } from 'zustand';
import type { Caret } from '../../../../src/language/editing/rename.ts';
import { useProject } from '../../../state/project/store.ts';

export type RulesDialog =
  { kind: 'input' | 'output'; name?: string } | { kind: 'rule' } | { kind: 'rename'; name: string; caret: Caret };

export const useRulesDialog = create<{ dialog: RulesDialog | undefined }>(() => ({ dialog: undefined }));

export const openDialog = (dialog: RulesDialog): void => useRulesDialog.setState({ dialog });

export const closeDialog = (): void => useRulesDialog.setState({ dialog: undefined });

useProject.subscribe((now, before) => now.opening !== before.opening && closeDialog());
