/** One file of rules. `path` is relative to the project, with forward slashes. */
export interface Source {
  path: string;
  text: string;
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
