import { MAX_RULES_TEXT, withCommas } from '../../kb/limits.ts';
import type { At } from '../../kb/model.ts';
import { literalPattern } from '../../kb/text.ts';
import { pushTo } from '../../util/collections.ts';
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
  /** It follows from a mistake that has been reported, so it needs no message of its own. */
  isRepeat = false;

  constructor(span: Span, message: string, help?: string, code = 'syntax') {
    this.problem = { code, message, help, span };
  }

  /** Adds what was surely meant in place of the marked text. */
  meaning(replacement: string | undefined): this {
    if (replacement) this.problem.replacements = [replacement];
    return this;
  }
}

/** A text with more errors than this is probably not rules at all. */
const MAX_ERRORS = 10_000;

/** Collects the errors and warnings of one compilation. */
export class Report {
  // A column heading is checked once for each row, so the same problem can come up many times.
  readonly #found = new Map<string, Diagnostic>();
  #errors = 0;
  /** Where each name such as `lines[].paid` is written, which is as `line.paid`. */
  readonly #spellings = new Map<string, Span[]>();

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

  /** Makes messages use the words of the rules for this name of a field or a list of items. */
  noteSpelling(name: string, written: Span): void {
    if (name.includes('[].')) pushTo(this.#spellings, name, written);
  }

  /** Blocks may name the items of one list differently, so the spelling at or above the problem is taken. */
  #asWritten(text: string, { file, to }: Span): string {
    if (!text.includes('[].')) return text;
    const names = [...this.#spellings.keys()].filter((name) => text.includes(name)).sort((a, b) => b.length - a.length);
    return names.reduce((reworded, name) => {
      const places = this.#spellings.get(name) as Span[];
      const nearest = places.findLast((place) => place.file === file && place.from <= to) ?? (places[0] as Span);
      const whole = new RegExp(`(?<![\\p{L}\\p{N}_.])${literalPattern(name)}(?![\\p{L}\\p{N}_[])`, 'gu');
      return reworded.replace(whole, () => textOf(nearest).replaceAll('`', ''));
    }, text);
  }

  #add(severity: Diagnostic['severity'], problem: Problem): void {
    const { code, replacements, span } = problem;
    const [message, help] = [this.#asWritten(problem.message, span), this.#asWritten(problem.help ?? '', span)];
    const [line, column] = span.file.at(span.from);
    const [endLine, endColumn] = span.file.at(span.to);
    const place = { file: span.file.path, line, column, endLine, endColumn };
    const key = `${place.file}:${span.from}:${message}`;
    const advice = { ...(help && { help }), ...(replacements?.[0] && { replacements }) };
    this.#found.set(key, { severity, code, message, ...advice, ...place });
  }
}
