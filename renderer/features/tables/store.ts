import type { CompiledKb, Field, Place } from '../../../src/kb/model.ts';
import { labelOf } from '../../../src/kb/text.ts';
import type { Loop } from '../../../src/language/editing/write-declarations.ts';
import { type CellNames, namesInside } from '../../../src/tables/columns.ts';
import { type TableContext, tableContextOf } from '../../../src/tables/new-table.ts';
import { type TableText, tablesIn } from '../../../src/tables/table-text.ts';
import { cached } from '../../../src/util/cache.ts';
import { type CellPosition, type GridSelection, selectionOf } from '../../kit/grid/selection.ts';
import { viewHistory } from '../../state/editor/view-history.ts';
import { createProjectStore, type OpenFile, sourcesOf, useProject } from '../../state/project/store.ts';
import { useReasoning } from '../../state/reasoning/store.ts';

export interface ProjectTable extends TableText {
  path: string;
  /** Stays the same while the table is edited, and differs between two tables that share a name by mistake. */
  key: string;
}

type TableDialog = { kind: 'new' | 'import' | 'source' } | { kind: 'column'; at: number; isNew: boolean };

interface Tables {
  chosen: string | undefined;
  selection: GridSelection;
  dialog: TableDialog | undefined;
}

const START = { row: 0, column: 0 };

export const useTables = createProjectStore<Tables>({
  chosen: undefined,
  selection: selectionOf(START),
  dialog: undefined,
});

export const titleOf = ({ name, title }: TableText): string => labelOf({ name, label: title });

export const keyFor = (path: string, name: string, repeat = 0): string => JSON.stringify([path, name, repeat]);

const tablesByFile = new WeakMap<OpenFile, ProjectTable[]>();

const tablesOfFile = (file: OpenFile): ProjectTable[] =>
  cached(tablesByFile, file, () => {
    const repeats = new Map<string, number>();
    return tablesIn(file.text).map((table) => {
      const repeat = repeats.get(table.name) ?? 0;
      repeats.set(table.name, repeat + 1);
      return { ...table, path: file.path, key: keyFor(file.path, table.name, repeat) };
    });
  });

export const tablesOf = (files: OpenFile[]): ProjectTable[] =>
  files.filter(({ kind }) => kind === 'rules').flatMap(tablesOfFile);

export const isInTable = ({ path, opening, last }: ProjectTable, { line, file = path }: Place): boolean =>
  line > opening && line <= last + 1 && file === path;

export const chosenTable = (tables: ProjectTable[], chosen: string | undefined): ProjectTable | undefined =>
  tables.find(({ key }) => key === chosen) ?? tables[0];

/** The chosen table in the latest text, which may be newer than what is drawn. */
export const currentTable = (): ProjectTable | undefined =>
  chosenTable(tablesOf(useProject.getState().files), useTables.getState().chosen);

export const select = (cursor: CellPosition, anchor = cursor): void =>
  useTables.setState({ selection: { cursor, anchor } });

export const chooseTable = (chosen: string): void => useTables.setState({ chosen, selection: selectionOf(START) });

export const showTableDialog = (dialog: TableDialog): void => useTables.setState({ dialog });

export const closeDialog = (): void => useTables.setState({ dialog: undefined });

export const tablesHistory = viewHistory('the tables');

/** `text` is the new text of the whole file, and `label` completes "Undo …". */
export const changeTable = ({ path }: { path: string }, text: string, label: string): void =>
  tablesHistory.apply([{ path, text }], label);

const NO_NAMES = { inputs: [], variables: [], tables: [] };

type Names = Pick<CompiledKb, 'inputs' | 'variables'>;
type Compilation = { names?: Names | undefined; rules: { kb: Names } | undefined; outOfDate: boolean };

const mergedNames = new WeakMap<object, Names>();

/** The names in the rules. A name whose declaration has an error keeps the type that it last compiled with. */
export function currentNames({ names = NO_NAMES, rules, outOfDate }: Compilation = useReasoning.getState()): Names {
  if (!outOfDate || !rules) return names;
  const merged = <Part extends Field>(now: Part[], last: Part[]) => {
    const typed = now.filter(({ type }) => type.kind !== 'open');
    return [...new Map([...now, ...last, ...typed].map((field) => [field.name, field])).values()];
  };
  return cached(mergedNames, names, () => ({
    inputs: merged(names.inputs, rules.kb.inputs),
    variables: merged(names.variables, rules.kb.variables),
  }));
}

/** The names that the cells of a table may use. */
export const cellNamesOf = (table: TableText, names = currentNames()): CellNames => namesInside(names, table.blocks);

/** For a table in these blocks. */
export const currentContext = (loops: readonly Loop[] = []): TableContext =>
  tableContextOf(sourcesOf(useProject.getState(), 'rules'), useReasoning.getState().names ?? NO_NAMES, loops);
