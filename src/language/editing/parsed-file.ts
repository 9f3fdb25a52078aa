import type { Expression } from '../../kb/model.ts';
import { warnOfConcludedRanges, warnOfNotation } from '../check/notation-warnings.ts';
import { parse } from '../parse/statements.ts';
import type { Diagnostic } from '../syntax/diagnostic.ts';
import { type Problem, Report, SourceFile, type Span } from '../syntax/source-file.ts';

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
  // Whatever else a `Syntax` holds is compared, so that a new kind of statement cannot be forgotten.
  const {
    spans: _spans,
    bracketed: _bracketed,
    unparsedNames: _unparsed,
    citations: _citations,
    ...statements
  } = syntax;
  const read = [statements, errors.map(({ code }) => code), keepSpacing.length];
  const content = () =>
    JSON.stringify(read, (key, value) => (key === 'at' || value?.file instanceof SourceFile ? undefined : value));
  return { errors, keepSpacing, content };
}
