import { asKey, type Json, type JsonObject, setEntry } from '../../kb/json.ts';
import { markOf } from '../../kb/marks.ts';
import type { Field } from '../../kb/model.ts';
import { itemOrSelf } from '../../kb/types.ts';
import { cached } from '../../util/cache.ts';
import { storedCell } from '../rows/stored-cell.ts';
import { unescapeFormula } from '../values/cell-text.ts';
import { unitOfFormat, WithUnit } from '../values/units.ts';
import type { ReadFindings, ValueReader, WrittenEntry } from '../values/value-reader.ts';
import type { SheetColumn, SheetOptions } from './sheet.ts';

const MAX_CACHED_SPELLINGS = 100;

/** In the first pass, only the cells that can show how the file writes numbers and dates are read. */
type ReadRow = (cells: unknown[], findings: ReadFindings, isFirstPass: boolean) => JsonObject;

/** Reads the cells of a row by their columns. `isText` is for CSV and TSV, whose cells may have their formulas escaped. */
export function rowReader(
  columns: readonly SheetColumn[],
  fields: readonly Field[],
  reader: ValueReader,
  { skip, isText }: Pick<SheetOptions, 'skip'> & { isText: boolean },
): ReadRow {
  const used = columns.flatMap(({ heading, path }, at) => {
    if (!path) return [];
    const { name, type } = path.field;
    const isWord = type.kind === 'text' || type.kind === 'boolean';
    // A column of yes and no, or of choices, has few spellings, and each means the same on every row.
    const spellings =
      type.kind === 'boolean' || (type.kind === 'text' && type.choices) ? new Map<unknown, Json>() : undefined;
    return {
      at,
      heading,
      path,
      name: asKey(name),
      isWord,
      hasUnit: type.kind === 'number' || !!markOf(itemOrSelf(type)).unit,
      spellings,
      location: { at: heading, column: name, typed: true, field: path.field },
    };
  });
  const isFlat = used.every(({ path }) => path.steps.length === 1);

  const units = new Map<string, string | undefined>();

  function unitAt(cells: unknown[], at: number): string | undefined {
    const { kind, format } = storedCell(cells, at) ?? {};
    return kind === 'number' && format ? cached(units, format, () => unitOfFormat(format)) : undefined;
  }

  return (cells, findings, isFirstPass) => {
    const values: JsonObject = {};
    const entries: WrittenEntry[] = [];
    for (const { at, heading, path, name, isWord, hasUnit, spellings, location } of used) {
      const cell = cells[at] ?? null;
      if ((isFirstPass && isWord) || skip?.(cell, path.field)) continue;
      const unit = !isText && hasUnit && unitAt(cells, at);
      const written = unit
        ? new WithUnit(cell, unit)
        : isText && typeof cell === 'string'
          ? unescapeFormula(cell)
          : cell;
      if (!isFlat) {
        entries.push({ heading, path, written });
        continue;
      }
      let value = spellings?.get(written);
      if (value === undefined) {
        value = reader.value(written, path.field.type, location, findings);
        if (value === undefined) continue;
        if (spellings && spellings.size < MAX_CACHED_SPELLINGS) spellings.set(written, value);
      }
      setEntry(values, name, value);
    }
    return isFlat ? values : reader.gather(entries, fields, true, findings);
  };
}
