export const CASES_FOLDER = 'cases';

const FORMATS = '(ya?ml|jsonl?|ndjson|csv|tsv|xlsx?|ods)';
const NAMED = new RegExp(`(^|[/._ -])cases\\.${FORMATS}$`, 'i');
const IN_FOLDER = new RegExp(`(^|/)${CASES_FOLDER}/.*\\.${FORMATS}$`, 'i');

/** Whether a file, by its path within a project, is one of its case files: `fees.cases.csv`, or anything in `cases/`. */
export const isCaseFile = (path: string): boolean => NAMED.test(path) || IN_FOLDER.test(path);

/**
 * Whether a file that was found, and cannot be used as cases, is left out with a note instead of failing the run.
 * Projects keep other .xls and .ods files in `cases/`, such as the source of a CSV file, and these must not break them.
 */
export const mayBeOtherWorkbook = (path: string): boolean =>
  /\.(xls|ods)$/i.test(path) && !NAMED.test(path.replaceAll('\\', '/'));

/** For a new file's name, which people type with or without its ending. */
export const withoutCasesEnding = (typed: string): string => typed.trim().replace(/(\.cases)?\.ya?ml$|\.cases$/i, '');

/**
 * The case files of one rules file, among the paths in its folder. Where other rules files stand
 * beside it, cases that bear one of their names are theirs.
 */
export function caseFilesOf(rulesFile: string, paths: readonly string[]): string[] {
  const stemOf = (path: string) => (path.split('/').at(-1) ?? '').replace(/([._ -]cases)?\.\w+$/i, '').toLowerCase();
  const others = new Set(paths.filter((path) => /\.rules$/i.test(path)).map(stemOf));
  others.delete(stemOf(rulesFile));
  return paths.filter((path) => isCaseFile(path) && !others.has(stemOf(path)));
}
