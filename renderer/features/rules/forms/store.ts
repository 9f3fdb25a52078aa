import type { Caret } from '../../../../src/language/editing/rename.ts';
import { createProjectStore } from '../../../state/project/store.ts';

type RulesDialog =
  | { kind: 'input' | 'output'; name?: string }
  | { kind: 'rule' | 'period' | 'requirement' }
  | { kind: 'rename'; name: string; caret: Caret };

export const useRulesDialog = createProjectStore<{ dialog?: RulesDialog }>({});

export const openDialog = (dialog: RulesDialog): void => useRulesDialog.setState({ dialog });

export const closeDialog = (): void => useRulesDialog.setState({ dialog: undefined });
