import type { ReadingOptions } from '../../src/cases/reading/options.ts';
import { capitalised, counted } from '../../src/kb/text.ts';
import { fromClipboard, toClipboard } from '../../src/tables/clipboard.ts';
import { copiedCells, planPaste } from '../../src/tables/copy-paste.ts';
import { withCells } from '../../src/tables/edit-table.ts';
import { QUESTIONS, withoutFlags } from '../cases/settling.tsx';
import { choose } from '../design/choices.tsx';
import { dismiss, notify } from '../design/notices.tsx';
import { selectionNow } from './arranging.ts';
import { changeTable } from './history.ts';
import { select, tableInHand, vocabularyNow } from './store.ts';

const MOST_TOLD = 3;

export function copyInto(clipboard: DataTransfer): void {
  const selection = selectionNow();
  if (!selection) return;
  const { text, html } = toClipboard(copiedCells(selection.table, vocabularyNow(), selection));
  clipboard.setData('text/plain', text);
  clipboard.setData('text/html', html);
}

/** Asks before it writes anything that it could not read for certain. Rejects with words fit to show. */
export async function paste(copied: string, options: ReadingOptions = {}): Promise<void> {
  const selection = selectionNow();
  if (!selection || copied === '') return;
  const { table } = selection;
  const { changes, refusals, notes, area } = planPaste(
    table,
    vocabularyNow(),
    fromClipboard(copied),
    selection,
    options,
  );
  const doubt = refusals.find(({ settledBy }) => settledBy && !options[settledBy]);
  if (doubt?.settledBy) {
    const { label, ways } = QUESTIONS[doubt.settledBy];
    const way = await choose({
      title: `How are these ${label.toLowerCase()} written?`,
      message: `${withoutFlags(doubt.problem)}.`,
      options: ways.map(([value, words]) => ({ value, label: words })),
    });
    return way && paste(copied, { ...options, [doubt.settledBy]: way });
  }
  if (refusals.length > 0) {
    const told = refusals.slice(0, MOST_TOLD).map(({ row, problem }) => `Row ${row + 1}: ${withoutFlags(problem)}.`);
    const isWanted = await choose({
      title: `${counted(refusals.length, 'cell')} cannot be read for certain`,
      message: `${told.join(' ')} If you go on, each goes in as one text, which is marked as an error where no text belongs.`,
      options: [{ value: 'yes', label: 'Paste anyway' }],
    });
    if (!isWanted) return;
    if (tableInHand()?.lines !== table.lines)
      throw new Error('The table changed in the meantime, so nothing was pasted.');
  }
  changeTable(table, withCells(table, changes), `pasting ${counted(changes.length, 'cell')}`);
  select({ row: area.rows[0], column: area.columns[0] }, { row: area.rows[1], column: area.columns[1] });
  if (notes.length > 0) notify('table', 'open', notes.map((note) => `${capitalised(withoutFlags(note))}.`).join(' '));
  else dismiss('table');
}
