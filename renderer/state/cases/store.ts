import type { Case, CaseResult } from '../../../src/cases/case.ts';
import type { UnnamedCase } from '../../../src/cases/case-from-facts.ts';
import type { Coverage } from '../../../src/cases/coverage.ts';
import type { CaseEdit } from '../../../src/cases/editing/edit.ts';
import type { TestReport } from '../../../src/cases/reports/report.ts';
import type { ReadingOptions } from '../../../src/data/values/options.ts';
import type { Json } from '../../../src/kb/json.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { caseFiles, createProjectStore, useProject } from '../project/store.ts';
import { waitFor } from '../wait-for.ts';
import type { CaseSource, ReadFile } from './suite.ts';

export interface CasePlace {
  path: string;
  index: number;
}

export interface CaseRow extends CasePlace {
  /** The version of the file that `index` refers to. */
  source: CaseSource;
  content: Case;
  result: CaseResult;
}

export interface CasesRun {
  kb: CompiledKb;
  files: ReadFile[];
  rows: CaseRow[];
  report: TestReport;
}

export type NewCase = (CaseEdit & { kind: 'add' })['content'];

/** Facts from another view that the user wants to keep as a case. */
export type CaseToSave =
  /** It expects what the rules decided. */
  | { kind: 'decision'; kb: CompiledKb; content: UnnamedCase }
  /** An analysis found it, and `words` says what it will expect. */
  | { kind: 'example'; words: string; content: Omit<NewCase, 'name'> };

interface Cases {
  /** The last run that finished. Its cases stay visible, but use `currentRun` for results, which may be out of date. */
  run?: CasesRun;
  /** Whether the rules, the cases or the options have changed since `run`. */
  working: boolean;
  /** Why the cases cannot be run as things stand. */
  blocked?: string;
  selected?: CasePlace;
  dialog?: 'add' | 'generate' | 'options';
  toSave?: CaseToSave;
  tolerance?: Json;
  /** How to read each case file, by path. */
  reading: ReadonlyMap<string, ReadingOptions>;
}

export const useCases = createProjectStore<Cases>({ working: false, reading: new Map() });

export const currentRun = ({ run, working, blocked }: Cases): CasesRun | undefined =>
  working || blocked ? undefined : run;

/** The run of the cases as they are, once it has ended. */
export const settledCases = (): Promise<CasesRun | undefined> =>
  waitFor(useCases, ({ working }) => !working).then(currentRun);

/** Undefined if no case passed or failed, since every rule would then be marked as not covered. */
export const lastCoverage = ({ run, blocked }: Cases): Coverage | undefined =>
  run && !blocked && run.report.passed + run.report.failed > 0 ? run.report.coverage : undefined;

export const isAt = (row: CasePlace, place: CasePlace | undefined): boolean =>
  row.index === place?.index && row.path === place.path;

export const selectedRow = ({ run, selected }: Cases): CaseRow | undefined =>
  run?.rows.find((row) => isAt(row, selected));

/** The project's case files, each with the options for reading it. */
export function caseSources(): CaseSource[] {
  const { reading } = useCases.getState();
  const files = caseFiles(useProject.getState());
  return files.map(({ path, text, base64, fault }) => ({
    path,
    text,
    base64,
    fault,
    options: reading.get(path) ?? {},
  }));
}

export function chooseReading(path: string, options: ReadingOptions): void {
  useCases.setState(({ reading }) => ({ reading: new Map(reading).set(path, options) }));
}

/** Opens the dialog that asks for the name of the case and for its file. */
export const saveAsCase = (toSave: CaseToSave): void => useCases.setState({ toSave });
