/** One file of rules. `path` is relative to the project, with forward slashes. */
export interface Source {
  path: string;
  text: string;
  /** @internal The files that its tables are kept in. The compiler reads no files, so they are read along with it. */
  sheets?: readonly SheetFile[] | undefined;
}

/** A table's `from`. */
export interface SheetUse {
  /** The path of the rules in which it stands. */
  rules: string;
  /** The file, as it is written there. */
  name: string;
  encoding?: string | undefined;
}

export interface SheetFile extends SheetUse {
  /** From the top of the project. */
  path: string;
  /** What `content` is: the text of a CSV file, a workbook's cells as JSON, or why the file cannot be read. */
  kind: 'text' | 'workbook' | 'fault';
  content: string;
}

/** Lines and columns count from 1, columns in UTF-16 units as editors do; the end is exclusive. */
export interface Diagnostic {
  severity: 'error' | 'warning';
  code: string;
  message: string;
  help?: string;
  /** Texts that were probably meant in place of the marked one, likeliest first. */
  replacements?: string[];
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export const isError = ({ severity }: Pick<Diagnostic, 'severity'>): boolean => severity === 'error';
