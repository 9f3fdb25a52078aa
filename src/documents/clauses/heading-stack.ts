import { FOOTNOTE, type Marker, markerOf, type PolicyLine, startsLower } from '../text/lines.ts';
import type { Clause } from './clause.ts';
import { type Heading, isTitleCase, LABEL } from './headings.ts';
import { splitLongSpan } from './long-clauses.ts';

interface OpenItem extends Marker {
  indent: number;
  number: number;
  /** It ends with a full stop, so bullets that are not indented are no part of it. */
  isComplete: boolean;
}

const opensList = (text: string): boolean => /(:-?|[—：])[*_]*(\[\^[\w-]+\])?$/.test(text.slice(-40));

/** Keeps track of the headings and lists that the next clause stands under. */
export class HeadingStack {
  readonly #text: string;
  readonly #clauses: Clause[] = [];
  readonly #headings: (Heading & { line: PolicyLine; used: boolean })[] = [];
  #items: OpenItem[] = [];
  /** The clause that introduces the current list. */
  #listIntro: number | undefined;
  /** The clause that introduces the current list, if its items have no bullets or numbers. */
  #bareListIntro: number | undefined;
  #isAfterBlank = false;
  /** The clause that refers to each footnote. */
  readonly #referrers = new Map<string | undefined, number>();

  constructor(text: string) {
    this.#text = text;
  }

  addHeading(heading: Heading, line: PolicyLine): void {
    this.#closeHeadings(heading.level);
    this.#headings.push({ ...heading, line, used: false });
    this.#items = [];
    this.#listIntro = undefined;
    this.#bareListIntro = undefined;
  }

  addTable(first: PolicyLine, last: PolicyLine): void {
    const before = this.#clauses.at(-1);
    const introduced = opensList(before?.text ?? '') && this.#headings.at(-1)?.used !== false;
    this.#add('table', first, last, introduced ? before?.number : undefined);
    this.#bareListIntro = undefined;
  }

  addText(first: PolicyLine, last: PolicyLine): void {
    const footnote = FOOTNOTE.exec(first.text);
    if (footnote) {
      // It may stand in the middle of a list, which goes on after it.
      this.#add('paragraph', first, last, this.#referrers.get(footnote[1]));
      return;
    }
    const marker = markerOf(first.text);
    if (marker) {
      this.#addItem(marker, first, last);
      return;
    }
    const opens = opensList(last.text);
    // After a blank line, a complete sentence ends a list without bullets.
    if (this.#isAfterBlank && /[.!?]$/.test(last.text) && !startsLower(first.text)) this.#bareListIntro = undefined;
    if (opens && isTitleCase(first.text) && this.#headings.at(-1)?.used) this.#closeHeadings(LABEL);
    this.#items = this.#items.filter((item) => item.indent < first.indent);
    const parent = this.#items.at(-1)?.number ?? (opens ? undefined : this.#bareListIntro);
    const number = this.#add(parent === undefined ? 'paragraph' : 'item', first, last, parent);
    if (this.#items.length === 0) this.#listIntro = opens ? number : undefined;
    if (opens) this.#bareListIntro = number;
  }

  addBlank(): void {
    this.#isAfterBlank = true;
  }

  finish(): Clause[] {
    this.#closeHeadings(0);
    return this.#clauses;
  }

  #addItem(marker: Marker, first: PolicyLine, last: PolicyLine): void {
    const open = this.#items.filter((item) => item.indent <= first.indent);
    // "(i)" after "(h)" is a letter.
    const letter = open.find(
      (item) =>
        /a/i.test(item.style) &&
        first.indent - item.indent < 2 &&
        marker.label === String.fromCharCode(item.label.charCodeAt(0) + 1),
    );
    const style = letter?.style ?? marker.style;
    // Numbers may be aligned on the right, so an indent alone opens a list only for a bullet or a first number.
    const mayOpen = /^[1ai]?$/i.test(marker.label);
    const sibling = open.findLastIndex((item) => item.style === style && (first.indent - item.indent < 2 || !mayOpen));
    this.#items = sibling < 0 ? open : open.slice(0, sibling);
    const above = this.#items.at(-1);
    if (marker.label === '' && above?.isComplete && above.indent === first.indent && above.style !== '1.1') {
      this.#items.pop();
      if (this.#items.length === 0) this.#listIntro = undefined;
    }
    // 3.2 belongs to 3, and never to a list that happens to be open before it.
    if (/^1\.1/.test(style)) {
      this.#items = this.#items.filter(
        (item) => item.indent < first.indent || marker.label.startsWith(`${item.label}.`),
      );
    }
    const number = this.#add('item', first, last, this.#items.at(-1)?.number ?? this.#listIntro);
    this.#items.push({ ...marker, style, indent: first.indent, number, isComplete: last.text.endsWith('.') });
    this.#bareListIntro = undefined;
  }

  /** A heading with nothing under it becomes a clause, or its words would be lost. */
  #closeHeadings(level: number): void {
    while ((this.#headings.at(-1)?.level ?? -1) >= level) {
      const closed = this.#headings.pop();
      if (closed && !closed.used) this.#add('paragraph', closed.line, closed.line, undefined);
    }
  }

  /** Adds a clause, or several if the text is long. Returns the last one's number, since that one introduces any list. */
  #add(kind: Clause['kind'], { start }: PolicyLine, { end }: PolicyLine, parent: number | undefined): number {
    this.#isAfterBlank = false;
    for (const heading of this.#headings) heading.used = true;
    const first = this.#clauses.length + 1;
    const headings = this.#headings.map((heading) => heading.title);
    for (const piece of splitLongSpan(this.#text, { start, end }, kind)) {
      const number = this.#clauses.length + 1;
      const above = number === first ? parent : first;
      const text = this.#text.slice(piece.start, piece.end);
      this.#clauses.push({ number, kind, headings, ...(above !== undefined && { parent: above }), text, ...piece });
      for (const [, label] of text.matchAll(/(?!^)\[\^([\w-]+)\]/g)) this.#referrers.set(label, number);
    }
    return this.#clauses.length;
  }
}
