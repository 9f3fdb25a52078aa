import type { Clause } from './clause.ts';
import { type Heading, isTitleCase, LABEL, markedHeading, plainHeading } from './headings.ts';
import { continues, isRuled, type Line, linesOf, type Marker, markerOf, wrapWidth } from './lines.ts';

/** Cuts plain text or Markdown into clauses. Every word ends up in a clause or in a clause's headings. */
export function clausesOf(text: string): Clause[] {
  const lines = linesOf(text);
  const width = wrapWidth(lines);
  const outline = new Outline(text);
  // An author who marks headings marks them all. A title alone says nothing of the rest.
  const marksHeadings = lines.filter((line) => /^#{1,6}\s/.test(line.text)).length > 1;

  for (let at = 0; at < lines.length; ) {
    const line = lines[at] as Line;
    const rows = tableLength(lines, at);
    if (rows > 0) {
      outline.addTable(line, lines[at + rows - 1] as Line);
      at += rows;
    } else if (line.text === '' || isRuled(line.text)) {
      if (line.text === '') outline.endRun();
      at++;
    } else {
      const heading = markedHeading(lines, at) ?? (marksHeadings ? undefined : plainHeading(lines, at));
      const length = heading?.lines ?? paragraphLength(lines, at, width);
      if (heading) outline.addHeading(heading, line);
      else outline.addText(line, lines[at + length - 1] as Line);
      at += length;
    }
  }
  return outline.finish();
}

function paragraphLength(lines: readonly Line[], from: number, width: number): number {
  let at = from + 1;
  if (lines[from]?.text.startsWith('```')) {
    while (at < lines.length && !lines[at]?.text.startsWith('```')) at++;
    return at < lines.length ? at + 1 - from : 1;
  }
  while (at < lines.length && continues(lines[at - 1] as Line, lines[at] as Line, width) && !tableLength(lines, at))
    at++;
  return at - from;
}

/** Cells are set apart by bars, tabs or a run of spaces; a gap after a full stop or an item's number is only typing. */
const isRow = (text: string): boolean => /[|│]|[^.\s](\t|\s{2,})\S|\.(\t|\s{3,})\S/.test(markerOf(text)?.rest ?? text);

function tableLength(lines: readonly Line[], from: number): number {
  if (/^#{1,6}\s/.test(lines[from]?.text ?? '') || /^[-=_*]+$/.test(lines[from]?.text ?? '')) return 0;
  let rows = 0;
  let at = from;
  for (; at < lines.length; at++) {
    const text = lines[at]?.text ?? '';
    if (isRuled(text)) continue;
    if (!isRow(text)) break;
    rows++;
  }
  return rows > 1 || (rows === 1 && lines[from]?.text.startsWith('|')) ? at - from : 0;
}

interface OpenItem extends Marker {
  indent: number;
  number: number;
}

/** Keeps track of the headings and lists that the next clause stands under. */
class Outline {
  readonly #text: string;
  readonly #clauses: Clause[] = [];
  readonly #headings: (Heading & { line: Line; used: boolean })[] = [];
  #items: OpenItem[] = [];
  /** The paragraph that a list after it continues. */
  #opening: number | undefined;
  /** Opening words whose points follow line by line, without bullets. */
  #run: number | undefined;

  constructor(text: string) {
    this.#text = text;
  }

  addHeading(heading: Heading, line: Line): void {
    this.#closeHeadings(heading.level);
    this.#headings.push({ ...heading, line, used: false });
    this.#items = [];
    this.#opening = undefined;
    this.#run = undefined;
  }

  addTable(first: Line, last: Line): void {
    const before = this.#clauses.at(-1);
    const introduced = before?.text.endsWith(':') && this.#headings.at(-1)?.used !== false;
    this.#add('table', first, last, introduced ? before?.number : undefined);
    this.#run = undefined;
  }

  addText(first: Line, last: Line): void {
    const marker = markerOf(first.text);
    if (marker) {
      this.#addItem(marker, first, last);
      return;
    }
    const opens = /:[*_]*$/.test(last.text);
    if (opens && isTitleCase(first.text) && this.#headings.at(-1)?.used) this.#closeHeadings(LABEL);
    this.#items = this.#items.filter((item) => item.indent < first.indent);
    const parent = this.#items.at(-1)?.number ?? (opens ? undefined : this.#run);
    const number = this.#add(parent === undefined ? 'paragraph' : 'item', first, last, parent);
    if (this.#items.length === 0) this.#opening = opens ? number : undefined;
    if (opens) this.#run = number;
  }

  endRun(): void {
    this.#run = undefined;
  }

  finish(): Clause[] {
    this.#closeHeadings(0);
    return this.#clauses;
  }

  #addItem(marker: Marker, first: Line, last: Line): void {
    const open = this.#items.filter((item) => item.indent <= first.indent);
    // "(i)" after "(h)" is a letter.
    const letter = open.find(
      (item) => /a/i.test(item.style) && marker.label === String.fromCharCode(item.label.charCodeAt(0) + 1),
    );
    const style = letter?.style ?? marker.style;
    const sibling = open.findIndex(
      (item) => item.style === style && (item.indent === first.indent || item.label !== ''),
    );
    this.#items = sibling < 0 ? open : open.slice(0, sibling);
    const number = this.#add('item', first, last, this.#items.at(-1)?.number ?? this.#opening);
    this.#items.push({ ...marker, style, indent: first.indent, number });
    this.#run = undefined;
  }

  /** A heading with nothing under it becomes a clause, or its words would be lost. */
  #closeHeadings(level: number): void {
    while ((this.#headings.at(-1)?.level ?? -1) >= level) {
      const closed = this.#headings.pop();
      if (closed && !closed.used) this.#add('paragraph', closed.line, closed.line, undefined);
    }
  }

  #add(kind: Clause['kind'], { start }: Line, { end }: Line, parent: number | undefined): number {
    for (const heading of this.#headings) heading.used = true;
    const number = this.#clauses.length + 1;
    const headings = this.#headings.map((heading) => heading.title);
    const text = this.#text.slice(start, end);
    return this.#clauses.push({ number, kind, headings, ...(parent !== undefined && { parent }), text, start, end });
  }
}
