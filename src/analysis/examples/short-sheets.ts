import type { CompiledKb, Table } from '../../kb/model.ts';
import { withSheetsExpanded } from '../../kb/sheets.ts';

/** The rules of a block are encoded several times over, once for each item that is followed. */
const MAX_ROWS = { forTheCase: 200, inBlock: 50 };

const isShort = ({ sheet, block }: Table): boolean =>
  (sheet?.rowNumbers.length ?? 0) <= (block ? MAX_ROWS.inBlock : MAX_ROWS.forTheCase);

/** The rules with a rule for each row of each short sheet. A longer one stays one rule, which `long-sheet.ts` encodes. */
export const withShortSheetsExpanded = (kb: CompiledKb): CompiledKb => withSheetsExpanded(kb, isShort);
