import { create } from 'zustand';
import type { NameUse } from '../../../../src/language/editing/uses.ts';
import { showFile } from '../../../state/navigation.ts';

interface CodeNavigation {
  /** The definitions or uses that the user can choose from. */
  found: { title: string; uses: NameUse[] } | undefined;
  /** Asks the outline to take the focus, which it does once it is rendered. */
  wantsOutline: boolean;
}

export const useCodeNavigation = create<CodeNavigation>(() => ({ found: undefined, wantsOutline: false }));

export const showUse = ({ path, line, column }: NameUse): void => showFile(path, { line, column });
