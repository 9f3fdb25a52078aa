import { asKey, type Json, type JsonObject, setEntry } from '../../kb/json.ts';
import type { Field } from '../../kb/model.ts';
import { storedCell } from '../rows/stored-cell.ts';
import { unescapeFormula } from '../values/cell-text.ts';
import { unitOfFormat, WithUnit } from '../values/units.ts';
import type { ReadFindings, ValueReader, WrittenEntry } from '../values/value-reader.ts';
import type { SheetColumn, SheetOptions } from './sheet.ts';

const MOST_SPELLINGS = { listed: 8, mapped: 100 };

/** What the cells of a column have meant so far. To compare a fresh text with a few costs less than to hash it for a map. */
class SpellingCache {
  readonly #listed: { written: unknown; value: Json }[] = [];
  readonly #mapped = new Map<unknown, Json>();

  get(written: unknown): Json | undefined {
    for (const known of this.#listed) if (known.written === written) return known.value;
    return this.#mapped.get(written);
  }

  set(written: unknown, value: Json): void {
    if (this.#listed.length < MOST_SPELLINGS.listed) this.#listed.push({ written, value });
    else if (this.#mapped.size < MOST_SPELLINGS.mapped) this.#mapped.set(written, value);
  }
}

/** While surveying, only what can show how the file writes numbers and dates is read. */
export type ReadRow = (cells: unknown[], findings: ReadFindings, surveying: boolean) => JsonObject;

/** Reads the cells of a row by their columns. `isText` is for a file whose cells may be guarded against spreadsheets. */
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
      type.kind === 'boolean' || (type.kind === 'text' && type.choices) ? new SpellingCache() : undefined;
    return {
      at,
      heading,
      path,
      name: asKey(name),
      isWord,
      spellings,
      spot: { at: heading, column: name, typed: true, field: path.field },
    };
  });
  const isFlat = used.every(({ path }) => path.steps.length === 1);

  const units = new Map<string, string | undefined>();

  function unitAt(cells: unknown[], at: number): string | undefined {
    const { kind, format } = storedCell(cells, at) ?? {};
    if (kind !== 'number' || !format) return undefined;
    if (!units.has(format)) units.set(format, unitOfFormat(format));
    return units.get(format);
  }

  return (cells, findings, surveying) => {
    const values: JsonObject = {};
    const entries: WrittenEntry[] = [];
    for (const { at, heading, path, name, isWord, spellings, spot } of used) {
      const cell = cells[at] ?? null;
      if ((surveying && isWord) || skip?.(cell, path.field)) continue;
      const unit = !isText && path.field.type.kind === 'number' && unitAt(cells, at);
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
        value = reader.value(written, path.field.type, spot, findings);
        if (value === undefined) continue;
        spellings?.set(written, value);
      }
      setEntry(values, name, value);
    }
    return isFlat ? values : reader.gather(entries, fields, true, findings);
  };
}
