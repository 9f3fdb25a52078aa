import { create } from 'zustand';
import type { NameUse } from '../../../../src/language/editing/uses.ts';
import { showFile } from '../../../state/navigation.ts';

interface CodeNavigation {
  /** Places to choose from. */
  found: { title: string; uses: NameUse[] } | undefined;
  /** The outline takes the focus when it sees this, since it may have to be drawn first. */
  wantsOutline: boolean;
}

export const useCodeNavigation = create<CodeNavigation>(() => ({ found: undefined, wantsOutline: false }));

export const showUse = ({ path, line, column }: NameUse): void => showFile(path, { line, column });
