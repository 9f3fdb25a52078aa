import type { ProjectFile } from '../../../main/protocol/files.ts';
import { type Case, type CaseResult, faultOfFile } from '../../../src/cases/case.ts';
import { readCaseFile } from '../../../src/cases/case-file.ts';
import { reportOf, type TestReport } from '../../../src/cases/reports/report.ts';
import { CaseRunner } from '../../../src/cases/runner.ts';
import { bytesFile, type DataFile, textFile } from '../../../src/data/files/data-file.ts';
import type { ReadingOptions } from '../../../src/data/values/options.ts';
import { HornbookError } from '../../../src/kb/errors.ts';
import type { Json } from '../../../src/kb/json.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import type { Source } from '../../../src/language/syntax/diagnostic.ts';
import { compileProject } from '../../../src/tables/sheets/compile-project.ts';

export type CaseSource = Pick<ProjectFile, 'path' | 'text' | 'base64' | 'fault'> & { options: ReadingOptions };

export interface SuiteJob {
  sources: Source[];
  files: CaseSource[];
  today: string;
  tolerance: Json | undefined;
}

export interface ReadFile {
  path: string;
  cases: Case[];
  notes: string[];
  /** Why the file counts as an error. It may still hold sample facts. */
  error?: string;
}

/** `report.cases` holds a result for each case of each file, in the same order. */
export type SuiteReply =
  { kind: 'run'; kb: CompiledKb; files: ReadFile[]; report: TestReport } | { kind: 'blocked'; reason: string };

export const dataFileOf = ({ path, text, base64 }: CaseSource): DataFile =>
  base64 === undefined
    ? textFile(path, text)
    : bytesFile(
        path,
        Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)),
      );

async function read(source: CaseSource, kb: CompiledKb): Promise<ReadFile> {
  const { path, fault, options } = source;
  if (fault) return { path, cases: [], notes: [], error: fault };
  try {
    const { cases, notes } = await readCaseFile(dataFileOf(source), kb, options);
    const problem = faultOfFile(cases);
    return { path, cases, notes, ...(problem && { error: `${path}: ${problem}` }) };
  } catch (error) {
    if (error instanceof HornbookError) return { path, cases: [], notes: [], error: error.message };
    throw error;
  }
}

/** Reads and runs a project's cases. A file is read again only if it changes, or the rules' names or types do. */
export class Suite {
  #cached = new Map<string, { key: string; file: ReadFile }>();

  async reply(job: SuiteJob): Promise<SuiteReply> {
    const { kb } = compileProject(job.sources);
    if (!kb) return { kind: 'blocked', reason: 'The rules have errors, so no case can be run.' };
    const files = await this.#read(job.files, kb);
    const runner = new CaseRunner(kb, { today: job.today, tolerance: job.tolerance, coverage: true });
    const results: CaseResult[] = files.flatMap(({ path, cases }) => cases.map((each) => runner.run(each, path)));
    const errors = files.flatMap(({ path, error }) => (error ? [{ file: path, message: error }] : []));
    return { kind: 'run', kb, files, report: reportOf(results, errors, runner.coverage(), job.tolerance) };
  }

  async #read(sources: CaseSource[], kb: CompiledKb): Promise<ReadFile[]> {
    const before = this.#cached;
    this.#cached = new Map();
    for (const source of sources) {
      const key = JSON.stringify([source, kb.inputs, kb.variables]);
      const cached = before.get(source.path);
      this.#cached.set(source.path, cached?.key === key ? cached : { key, file: await read(source, kb) });
    }
    return [...this.#cached.values()].map(({ file }) => file);
  }
}
