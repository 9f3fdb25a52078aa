import type { Expression } from '../../kb/model.ts';
import { warnOfConcludedRanges, warnOfNotation } from '../check/notation-warnings.ts';
import { parse } from '../parse/statements.ts';
import type { Diagnostic } from '../syntax/diagnostic.ts';
import { type Problem, Report, type SourceFile, type Span } from '../syntax/source-file.ts';

/** What the formatter needs to know about a file. */
export interface ParsedFile {
  errors: Diagnostic[];
  /** Text such as `18-25` or `0,5`. Changing its spacing would hide the warning about it. */
  keepSpacing: Span[];
  /** Everything that was read, apart from where it stands. Two files mean the same if this is the same. */
  content(): string;
}

class WarningSpans extends Report {
  readonly keepSpacing: Span[] = [];

  override warn({ span }: Problem): void {
    this.keepSpacing.push(span);
  }
}

export function parsedFileOf(file: SourceFile): ParsedFile {
  const report = new WarningSpans();
  const syntax = parse([file], report);
  const { keepSpacing, diagnostics: errors } = report;
  for (const part of syntax.spans.keys()) {
    const keep = (about: Expression, code: string) =>
      keepSpacing.push(syntax.spanOf(code === 'decimal-comma' ? part : about));
    warnOfNotation(part, syntax, keep);
  }
  warnOfConcludedRanges(syntax, (value) => keepSpacing.push(syntax.spanOf(value)));
  const { headings, records, inputs, outputs, formulas, tables, rules } = syntax;
  const codes = errors.map(({ code }) => code);
  const read = [headings, records, inputs, outputs, formulas, tables, rules, codes, keepSpacing.length];
  const content = () => JSON.stringify(read, (key, value) => (key === 'span' || key === 'at' ? undefined : value));
  return { errors, keepSpacing, content };
}
