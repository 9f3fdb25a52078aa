import type { Diagnostic, Source } from '../../language/syntax/diagnostic.ts';

const WIDTH = 100;

function excerpt({ line, column, endLine, endColumn }: Diagnostic, text: string): string[] {
  const start = Math.max(0, column - WIDTH + 20);
  const shown = text.slice(start, start + WIDTH).replaceAll('\t', ' ');
  const from = column - 1 - start;
  const to = Math.min(shown.length, endLine > line ? shown.length : endColumn - 1 - start);
  return [`    ${shown}`, `    ${' '.repeat(from)}${'^'.repeat(Math.max(1, to - from))}`];
}

/** Each problem with its place, the line underlined, and the advice. */
export function describeDiagnostics(diagnostics: Diagnostic[], sources: Source[]): string {
  const lines = new Map(sources.map(({ path, text }) => [path, text.split('\n')]));
  return diagnostics
    .flatMap((diagnostic) => {
      const { file, line, column, severity, message, help } = diagnostic;
      return [
        `${file}:${line}:${column}: ${severity}: ${message}`,
        ...excerpt(diagnostic, lines.get(file)?.[line - 1] ?? ''),
        ...(help ? [`  help: ${help}`] : []),
      ];
    })
    .join('\n');
}

/** The diagnostics with their files named as the user would type them. */
export const withFilesAs = (displayPath: (file: string) => string, diagnostics: Diagnostic[]): Diagnostic[] =>
  diagnostics.map((diagnostic) => ({ ...diagnostic, file: displayPath(diagnostic.file) }));
