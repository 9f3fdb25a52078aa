import { wordsOf } from '../../language/parse/words.ts';
import { textIn } from '../../language/statements.ts';
import { isBlankCell } from '../row-text.ts';
import type { CellReader } from './cell-reader.ts';

function withoutSyntax(cell: string): string {
  if (cell === 'true' || cell === 'false') return cell === 'true' ? 'yes' : 'no';
  if (!/^(not )?"/.test(cell)) return cell;
  return wordsOf(cell)
    .map((word) => (word.kind === 'text' ? textIn(word) : `${word.text} `))
    .join('');
}

/** A cell as a person would type it: the plainest text that reads back as exactly this cell. */
export function plainCell(cell: string, reader: CellReader): string {
  if (isBlankCell(cell)) return '';
  const readsBack = (text: string) => {
    // A spreadsheet may take a leading apostrophe for its own, and a one-line field drops line ends.
    if (/^'|[\n\t]/.test(text)) return false;
    const result = reader.read(text);
    return 'cell' in result && result.cell === cell;
  };
  return [withoutSyntax(cell), cell, `=${cell}`].find(readsBack) ?? cell;
}
