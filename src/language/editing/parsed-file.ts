import type { Expression } from '../../kb/model.ts';
import { warnOfConcludedRanges, warnOfNotation } from '../check/notation-warnings.ts';
import { parse } from '../parse/statements.ts';
import type { Diagnostic } from '../syntax/diagnostic.ts';
import { type Problem, Report, type SourceFile, type Span } from '../syntax/source-file.ts';

/** What the compiler makes of one file by itself. */
export interface ParsedFile {
  slips: Diagnostic[];
  /** Stretches such as `18-25` or `0,5`, which draw a warning only as long as they are spaced as they are. */
  doubts: Span[];
  /** Everything that was read, apart from where it stands. Two files mean the same if this is the same. */
  content(): string;
}

class DoubtingReport extends Report {
  readonly doubts: Span[] = [];

  override warn({ span }: Problem): void {
    this.doubts.push(span);
  }
}

export function parsedFileOf(file: SourceFile): ParsedFile {
  const report = new DoubtingReport();
  const syntax = parse([file], report);
  const { doubts, diagnostics: slips } = report;
  for (const part of syntax.spans.keys()) {
    const doubt = (about: Expression, code: string) =>
      doubts.push(syntax.spanOf(code === 'decimal-comma' ? part : about));
    warnOfNotation(part, syntax, doubt);
  }
  warnOfConcludedRanges(syntax, (value) => doubts.push(syntax.spanOf(value)));
  const { headings, records, inputs, outputs, formulas, tables, rules } = syntax;
  const read = [
    headings,
    records,
    inputs,
    outputs,
    formulas,
    tables,
    rules,
    slips.map(({ code }) => code),
    doubts.length,
  ];
  const content = () => JSON.stringify(read, (key, value) => (key === 'span' || key === 'at' ? undefined : value));
  return { slips, doubts, content };
}
