import { viewHistory } from '../../state/editor/view-history.ts';
import type { ProjectTable } from './store.ts';

export const tablesHistory = viewHistory('the tables');

/** `text` is the whole file's. `label` completes "Undo …". */
export const changeTable = ({ path }: Pick<ProjectTable, 'path'>, text: string, label: string): void =>
  tablesHistory.apply([{ path, text }], label);
