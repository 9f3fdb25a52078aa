/** What to tell about the columns that a data file lacks. */
import { itemVariable } from '../kb/blocks.ts';
import { type CompiledKb, TODAY } from '../kb/model.ts';
import { ticked } from '../util/wording.ts';
import { groupingHint } from './grouping/row-lists.ts';
import type { OpenCases } from './open-cases.ts';

/** The inputs, and the fields of the rows' items, that no column gives and that nothing stands in for. */
function absentInputs({ inputs }: CompiledKb, { sheet, grouping }: OpenCases): string[] {
  const { name: list = '', fields = [], steps = [] } = grouping?.list ?? {};
  const given = new Set([TODAY, steps[0], ...sheet.columns.map(({ path }) => path?.steps[0])]);
  const wanted = [...inputs, ...fields.map((field) => ({ ...field, name: itemVariable(list, field.name) }))];
  const absent = wanted.filter(({ name, assume }) => !assume && !given.has(name)).map(({ name }) => ticked(name));
  if (!sheet.rowCount || absent.length === 0) return [];
  return [
    `no column gives ${absent.slice(0, 8).join(', ')}${absent.length > 8 ? ` or ${absent.length - 8} more` : ''}`,
  ];
}

/** Gives the notes as they stand. They are worked out again only when a pipe has brought new columns. */
export function columnNotes(kb: CompiledKb, opened: OpenCases): () => string[] {
  const { sheet, grouping } = opened;
  let known = { columns: -1, notes: [] as string[] };
  return () => {
    if (known.columns === sheet.columns.length) return known.notes;
    const headings = sheet.columns.map(({ heading }) => heading);
    const hint = grouping ? undefined : groupingHint(kb, headings);
    known = { columns: headings.length, notes: [...absentInputs(kb, opened), ...(hint ? [hint] : [])] };
    return known.notes;
  };
}
