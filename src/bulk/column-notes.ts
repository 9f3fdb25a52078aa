/** What to tell about the columns that a data file lacks. */
import { itemVariable } from '../kb/blocks.ts';
import { type CompiledKb, TODAY } from '../kb/model.ts';
import { firstFew, ticked } from '../util/wording.ts';
import { type OpenCases, ungroupedHint } from './open-cases.ts';

/** The inputs, and the fields of the rows' items, that no column gives and that nothing stands in for. */
export function absentFrom({ sheet, grouping }: OpenCases, { inputs }: CompiledKb): string[] {
  const { name: list = '', fields = [], steps = [] } = grouping?.list ?? {};
  const given = new Set([TODAY, steps[0], ...sheet.columns.map(({ path }) => path?.steps[0])]);
  const wanted = [...inputs, ...fields.map((field) => ({ ...field, name: itemVariable(list, field.name) }))];
  return wanted.filter(({ name, assume }) => !assume && !given.has(name)).map(({ name }) => name);
}

function absentInputs(kb: CompiledKb, opened: OpenCases): string[] {
  const absent = absentFrom(opened, kb).map(ticked);
  if (!opened.sheet.rowCount || absent.length === 0) return [];
  return [`no column gives ${absent.length > 10 ? firstFew(absent, 8, 'or') : absent.join(', ')}`];
}

/** Gives the notes as they stand. They are worked out again only when a pipe has brought new columns. */
export function columnNotes(kb: CompiledKb, opened: OpenCases): () => string[] {
  const { sheet } = opened;
  let known = { columns: -1, notes: [] as string[] };
  return () => {
    if (known.columns === sheet.columns.length) return known.notes;
    const hint = ungroupedHint(opened, kb);
    known = { columns: sheet.columns.length, notes: [...absentInputs(kb, opened), ...(hint ? [hint] : [])] };
    return known.notes;
  };
}
