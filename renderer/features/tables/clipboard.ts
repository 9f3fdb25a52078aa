import { fromClipboard, toClipboard } from '../../../src/tables/clipboard/clipboard.ts';
import { copiedCells, type PasteOptions, planPaste } from '../../../src/tables/clipboard/copy-paste.ts';
import { type IndexRange, withCells, withoutRows } from '../../../src/tables/edit-table.ts';
import { tablesIn } from '../../../src/tables/table-text.ts';
import { capitalised, counted } from '../../../src/util/wording.ts';
import { choose } from '../../kit/controls/choices.tsx';
import { attempt, dismiss, notify } from '../../kit/controls/notices.tsx';
import { READING_QUESTIONS } from '../../kit/files/ReadingChoices.tsx';
import { withoutFlags } from '../../kit/files/without-flags.ts';
import { commands, currentSelection } from './commands.ts';
import { cellNamesOf, changeTable, currentTable, select } from './store.ts';

const MOST_PROBLEMS_SHOWN = 3;

export function onClipboard(type: string, clipboard: DataTransfer): void {
  if (type === 'paste') void attempt(() => paste(clipboard.getData('text/plain')));
  else copyInto(clipboard);
  if (type === 'cut') commands.clear();
}

function copyInto(clipboard: DataTransfer): void {
  const selection = currentSelection();
  if (!selection) return;
  const { table, rows, columns } = selection;
  const area = { columns, rows: [rows[0], Math.min(rows[1], table.rows.length - 1)] } as const;
  const { text, html } = toClipboard(copiedCells(table, cellNamesOf(table), area));
  clipboard.setData('text/plain', text);
  clipboard.setData('text/html', html);
}

const askAboutOtherRows = ([first, last]: IndexRange) =>
  choose({
    title: 'What about the other rows?',
    message: `You pasted ${counted(first, 'row')}, and the table has ${last + 1}. Those that you keep go on applying.`,
    options: [
      { value: 'keep', label: 'Keep them' },
      { value: 'delete', label: `Delete the last ${counted(last - first + 1, 'row')}`, style: 'danger' },
    ],
  });

/** Asks before it writes anything that it could not read for certain. Rejects with a message for the user. */
export async function paste(copied: string, options: PasteOptions = {}): Promise<void> {
  const selection = currentSelection();
  if (!selection || copied === '') return;
  const { table } = selection;
  const plan = planPaste(table, cellNamesOf(table), fromClipboard(copied), selection, options);
  const { changes, refusals, notes, area, isHeadInDoubt, question, leftOver } = plan;
  if (isHeadInDoubt) {
    const firstRow = await choose({
      title: 'Is the first row headings?',
      message:
        'It names a column of this table. Either way, the cells go in from the selection on, in the order copied.',
      options: [
        { value: 'values', label: 'No, paste it too' },
        { value: 'headings', label: 'Yes, leave it out', style: 'primary' },
      ],
    });
    return firstRow && paste(copied, { ...options, firstRow });
  }
  const ambiguous = refusals.find(({ settledBy }) => settledBy && settledBy !== 'percent' && !options[settledBy]);
  if (ambiguous?.settledBy && ambiguous.settledBy !== 'percent') {
    const { label, ways } = READING_QUESTIONS[ambiguous.settledBy];
    const chosen = await choose({
      title: `How are these ${label.toLowerCase()} meant?`,
      message: `${withoutFlags(ambiguous.problem)}.`,
      options: ways.map(([value, words]) => ({ value: String(value), label: words })),
    });
    const way = ways.find(([value]) => String(value) === chosen);
    return way && paste(copied, { ...options, [ambiguous.settledBy]: way[0] });
  }
  if (question) {
    const answer = await choose({
      title: 'Before this is pasted',
      message: question.text,
      options: question.options.map(([value, label]) => ({ value, label })),
    });
    if (!answer) return;
    return paste(copied, { ...options, answers: { ...options.answers, [question.id]: answer } });
  }
  if (refusals.length > 0) {
    const problems = refusals
      .slice(0, MOST_PROBLEMS_SHOWN)
      .map(({ row, problem }) => `Row ${row + 1}: ${withoutFlags(problem)}.`);
    const isWanted = await choose({
      title: `${counted(refusals.length, 'cell')} cannot be read for certain`,
      message: `${problems.join(' ')} If you go on, each goes in as one text, which is marked as an error where no text belongs.`,
      options: [{ value: 'yes', label: 'Paste anyway' }],
    });
    if (!isWanted) return;
  }
  const rest = leftOver && (await askAboutOtherRows(leftOver));
  if (leftOver && !rest) return;
  if (currentTable()?.lines !== table.lines)
    throw new Error('The table changed in the meantime, so nothing was pasted.');
  const shortened = leftOver && rest === 'delete' ? tablesIn(withoutRows(table, leftOver)) : [];
  const target = shortened.find(({ opening }) => opening === table.opening) ?? table;
  changeTable(table, withCells(target, changes), `pasting ${counted(changes.length, 'cell')}`);
  select({ row: area.rows[0], column: area.columns[0] }, { row: area.rows[1], column: area.columns[1] });
  if (notes.length > 0) notify('table', 'open', notes.map((note) => `${capitalised(withoutFlags(note))}.`).join(' '));
  else dismiss('table');
}
