import type { KeyboardEvent } from 'react';
import { HEADINGS } from '../../../src/tables/clipboard/copy-paste.ts';
import { isShortcut } from '../../kit/controls/keys.ts';
import { commands, type TableSelection } from './commands.ts';
import { beside, select, within } from './store.ts';

const WITH_ALT: Record<string, () => void> = {
  ArrowUp: commands.rowsUp,
  ArrowDown: commands.rowsDown,
  ArrowLeft: commands.columnsLeft,
  ArrowRight: commands.columnsRight,
};

/** What a key does in the grid, other than editing a cell. `page` is the number of rows in sight. */
export function actionOfKey(event: KeyboardEvent, selection: TableSelection, page: number): (() => void) | undefined {
  const { key, shiftKey, altKey } = event;
  const { table, cursor, anchor, width } = selection;
  const { row, column } = cursor;
  const isFar = event.ctrlKey || event.metaKey;
  const [bottom, right] = [table.rows.length - 1, width - 1];
  if (altKey) return isFar ? undefined : WITH_ALT[key];
  if (isShortcut(event.nativeEvent, 'a'))
    return () => select({ row: HEADINGS, column: 0 }, { row: bottom, column: right });
  if (isShortcut(event.nativeEvent, 'd')) return commands.repeatRows;
  if (key === 'Enter' && isFar) return shiftKey ? commands.rowAbove : commands.rowBelow;
  if (key === 'Delete' || key === 'Backspace') return isFar ? commands.deleteRows : commands.clear;
  if (key === ' ' && shiftKey) return () => select({ row, column: 0 }, { row: anchor.row, column: right });
  if (key === 'Tab') {
    const next = beside(cursor, shiftKey ? -1 : 1, width);
    return isFar || next.row < 0 || next.row > bottom + 1 ? undefined : () => select(next);
  }
  const moves: Record<string, [row: number, column: number]> = {
    ArrowUp: [isFar ? 0 : row - 1, column],
    ArrowDown: [isFar ? bottom : row + 1, column],
    ArrowLeft: [row, isFar ? 0 : column - 1],
    ArrowRight: [row, isFar ? right : column + 1],
    PageUp: [Math.max(0, row - page), column],
    PageDown: [row + page, column],
    Home: [isFar ? 0 : row, 0],
    End: [isFar ? bottom : row, right],
  };
  const move = moves[key];
  if (!move) return undefined;
  const to = within({ row: move[0], column: move[1] }, table.rows.length, width);
  return () => select(to, shiftKey ? anchor : to);
}

/** A letter, an accent that waits for one, or the start of composed input. AltGr counts as Ctrl and Alt on Windows. */
export const beginsTyping = ({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean =>
  /^(\S|Dead|Process)$/u.test(key) && !metaKey && (!ctrlKey || altKey);
