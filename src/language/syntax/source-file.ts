import { MAX_RULES_TEXT, withCommas } from '../../kb/limits.ts';
import type { At } from '../../kb/model.ts';
import type { Diagnostic, Source } from './diagnostic.ts';

export interface Span {
  file: SourceFile;
  from: number;
  to: number;
}

/** A file's text with plain line ends, and the line and column of each offset in it. */
export class SourceFile {
  readonly path: string;
  readonly text: string;
  readonly lineStarts = [0];

  constructor({ path, text }: Source) {
    this.path = path;
    this.text = text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
    if (this.text.length > MAX_RULES_TEXT.characters) return;
    for (let at = this.text.indexOf('\n'); at >= 0; at = this.text.indexOf('\n', at + 1)) this.lineStarts.push(at + 1);
  }

  at(offset: number): At {
    let low = 0;
    let high = this.lineStarts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.lineStarts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return [low + 1, offset - (this.lineStarts[low] ?? 0) + 1];
  }
}

export const textOf = ({ file, from, to }: Span): string => file.text.slice(from, to);

export function spanOfText(text: string): Span {
  const file = new SourceFile({ path: '', text });
  return { file, from: 0, to: file.text.length };
}

/** A message is one lower-case line; advice goes in `help`. */
export interface Problem {
  code: string;
  message: string;
  help?: string | undefined;
  replacements?: string[] | undefined;
  span: Span;
}

/** Thrown to give up on one fragment. `Reader.recovering` catches it, so that the next fragment is still read. */
export class ParseError {
  readonly problem: Problem;

  constructor(span: Span, message: string, help?: string, code = 'syntax') {
    this.problem = { code, message, help, span };
  }
}

/** A text with more errors than this is probably not rules at all. */
const MAX_ERRORS = 10_000;

/** Collects the errors and warnings of one compilation. */
export class Report {
  // A column heading is checked once for each row, so the same problem can come up many times.
  readonly #found = new Map<string, Diagnostic>();
  #errors = 0;

  get hasErrors(): boolean {
    return this.#errors > 0;
  }

  get isFull(): boolean {
    return this.hasErrors && this.#found.size >= MAX_ERRORS;
  }

  get diagnostics(): Diagnostic[] {
    return [...this.#found.values()];
  }

  error(problem: Problem): void {
    if (this.isFull) return;
    this.#errors++;
    this.#add('error', problem);
    const message = `there are ${withCommas(MAX_ERRORS)} problems, and no more are looked for`;
    if (this.isFull) this.#add('error', { code: 'too-many', message, span: problem.span });
  }

  warn(problem: Problem): void {
    this.#add('warning', problem);
  }

  #add(severity: Diagnostic['severity'], { code, message, help, replacements, span }: Problem): void {
    const [line, column] = span.file.at(span.from);
    const [endLine, endColumn] = span.file.at(span.to);
    const place = { file: span.file.path, line, column, endLine, endColumn };
    const key = `${place.file}:${span.from}:${message}`;
    const advice = { ...(help && { help }), ...(replacements?.[0] && { replacements }) };
    this.#found.set(key, { severity, code, message, ...advice, ...place });
  }
}
