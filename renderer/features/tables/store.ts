import { create } from 'zustand';
import { labelOf } from '../../../src/kb/text.ts';
import type { CellNames } from '../../../src/tables/columns.ts';
import { type TableContext, tableContextOf } from '../../../src/tables/new-table.ts';
import { type TableText, tablesIn } from '../../../src/tables/table-text.ts';
import { type CellPosition, type GridSelection, selectionOf } from '../../kit/grid/selection.ts';
import { type OpenFile, sourcesOf, useProject } from '../../state/project/store.ts';
import { useReasoning } from '../../state/reasoning/store.ts';

export interface ProjectTable extends TableText {
  path: string;
  /** Steady while the table is edited, and different for two tables that share a name by mistake. */
  key: string;
}

export type TableDialog = { kind: 'new' | 'import' | 'source' } | { kind: 'column'; at: number; isNew: boolean };

interface Tables {
  chosen: string | undefined;
  selection: GridSelection;
  dialog: TableDialog | undefined;
}

const START = { row: 0, column: 0 };

export const useTables = create<Tables>(() => ({
  chosen: undefined,
  selection: selectionOf(START),
  dialog: undefined,
}));

export const titleOf = ({ name, title }: TableText): string => labelOf({ name, label: title });

export const keyFor = (path: string, name: string, repeat = 0): string => JSON.stringify([path, name, repeat]);

const found = new WeakMap<OpenFile, ProjectTable[]>();

function tablesOfFile(file: OpenFile): ProjectTable[] {
  const repeats = new Map<string, number>();
  const tables =
    found.get(file) ??
    tablesIn(file.text).map((table) => {
      const repeat = repeats.get(table.name) ?? 0;
      repeats.set(table.name, repeat + 1);
      return { ...table, path: file.path, key: keyFor(file.path, table.name, repeat) };
    });
  found.set(file, tables);
  return tables;
}

export const tablesOf = (files: OpenFile[]): ProjectTable[] =>
  files.filter(({ kind }) => kind === 'rules').flatMap(tablesOfFile);

export const chosenTable = (tables: ProjectTable[], chosen: string | undefined): ProjectTable | undefined =>
  tables.find(({ key }) => key === chosen) ?? tables[0];

/** As the text stands now, which may be ahead of what is drawn. */
export const currentTable = (): ProjectTable | undefined =>
  chosenTable(tablesOf(useProject.getState().files), useTables.getState().chosen);

export const select = (cursor: CellPosition, anchor = cursor): void =>
  useTables.setState({ selection: { cursor, anchor } });

export const chooseTable = (chosen: string): void => useTables.setState({ chosen, selection: selectionOf(START) });

export const showTableDialog = (dialog: TableDialog | undefined): void => useTables.setState({ dialog });

const NO_NAMES = { inputs: [], variables: [], tables: [] };

type Known = { names?: CellNames | undefined; rules: { kb: CellNames } | undefined; outOfDate: boolean };

const vocabularies = new WeakMap<object, CellNames>();

/** While a declaration has a slip, its cells are read by the type that it last had. */
export function currentNames({ names = NO_NAMES, rules, outOfDate }: Known = useReasoning.getState()): CellNames {
  if (!outOfDate || !rules) return names;
  const mended = (part: keyof CellNames) => {
    const sound = names[part].filter(({ type }) => type.kind !== 'open');
    return [...new Map([...names[part], ...rules.kb[part], ...sound].map((field) => [field.name, field])).values()];
  };
  const vocabulary = vocabularies.get(names) ?? { inputs: mended('inputs'), variables: mended('variables') };
  vocabularies.set(names, vocabulary);
  return vocabulary;
}

export const currentContext = (): TableContext =>
  tableContextOf(sourcesOf(useProject.getState(), 'rules'), useReasoning.getState().names ?? NO_NAMES);

useProject.subscribe(
  (now, before) => now.opening !== before.opening && useTables.setState(useTables.getInitialState()),
);
