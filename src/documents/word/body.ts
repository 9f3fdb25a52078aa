import { child, type Element, isOn, setting } from '../../data/office/xml.ts';
import type { DocumentBlock } from '../text/blocks.ts';
import { singleSpaced } from '../text/characters.ts';
import type { Numbering } from './numbering.ts';
import { ParagraphText, type WordContext } from './paragraph-text.ts';
import { blocksOf, type TypedLine } from './paragraphs.ts';
import { property } from './styles.ts';
import { tabbedCells } from './tabbed-tables.ts';
import { tableBlocks } from './tables.ts';

/** Word's outline level for ordinary text. */
const BODY_TEXT = 9;

/** Reads what holds paragraphs and tables: the document, a cell, a text box or a footnote. */
export function blocksIn(container: Element, context: WordContext, numbering: Numbering): DocumentBlock[] {
  const { styles, notes } = context;
  const inner = (element: Element) => blocksIn(element, context, numbering);
  const typed: TypedLine[] = [];
  const opening: DocumentBlock[] = [];
  const append = (more: DocumentBlock[]) => {
    for (const block of more) (typed.at(-1)?.after ?? opening).push(block);
  };
  let blanks = 0;
  let isAfterTable = false;

  for (const element of contentOf(container)) {
    if (element.name === 'altChunk' || element.name === 'subDoc') {
      notes.add('Text inserted from another file was left out. Save the document again in Word to include it.');
      isAfterTable = true;
      continue;
    }
    if (element.name === 'tbl') {
      append(tableBlocks(element, inner, notes));
      isAfterTable = true;
      continue;
    }
    const own = child(element, 'pPr');
    const style = styles.nameOf(setting(own, 'pStyle'));
    if (/^toc ?(\d|heading)$/.test(style)) {
      notes.add('The table of contents was left out.');
      continue;
    }
    const paragraph = new ParagraphText(element, context);
    const places = styles.ofParagraph(own);
    const level = styledLevel(style, places);
    const lines = level === undefined ? paragraph.lines : [paragraph.lines.join(' ')];
    const first = lines.findIndex((line) => line.trim() !== '');
    const isUnseen = first < 0 && (isOn(child(child(own, 'rPr'), 'vanish')) || child(own, 'sectPr'));
    const numbered = isUnseen ? undefined : numbering.next(own);
    const label = numbered && (first >= 0 || numbered.label !== '-') ? numbered.label : '';
    const indent = indentOf([own, numbered?.layout, ...places]);
    for (const [at, line] of lines.entries()) {
      const isFirst = at === Math.max(first, 0);
      const isNumbered = isFirst && label !== '';
      const text = singleSpaced(isNumbered ? `${label} ${line}` : line);
      if (text === '') {
        blanks++;
        continue;
      }
      typed.push({
        text,
        blanks,
        startsParagraph: isNumbered || isAfterTable,
        isFirst,
        isNumbered,
        isBold: paragraph.isBold,
        styledLevel: level,
        place: { indent, level: numbered?.level ?? 0 },
        cells: isNumbered || level !== undefined ? undefined : tabbedCells(line),
        after: [],
      });
      blanks = 0;
      isAfterTable = false;
    }
    append(paragraph.boxes.flatMap(inner));
  }
  return [...opening, ...blocksOf(typed, notes)];
}

/** Looks through wrappers such as content controls, and joins paragraphs whose break is a tracked deletion. */
function contentOf(container: Element): Element[] {
  const unwrapped = (parent: Element): Element[] =>
    parent.children.flatMap((element) => {
      if (/^(p|tbl|altChunk|subDoc)$/.test(element.name)) return element;
      return /^(del|moveFrom|Fallback)$|Pr$/.test(element.name) ? [] : unwrapped(element);
    });
  const content: Element[] = [];
  let carried: Element[] = [];
  const flush = (last: Element | undefined) => {
    const children = [...carried, ...(last?.children ?? [])];
    if (children.length > 0) content.push({ name: 'p', attributes: {}, text: '', children });
    carried = [];
  };
  for (const element of unwrapped(container)) {
    const mark = child(child(element, 'pPr'), 'rPr');
    if (child(mark, 'del') || child(mark, 'moveFrom')) {
      for (const part of element.children) if (part.name !== 'pPr') carried.push(part);
    } else if (element.name === 'p') flush(element);
    else {
      flush(undefined);
      content.push(element);
    }
  }
  flush(undefined);
  return content;
}

function styledLevel(style: string, places: readonly (Element | undefined)[]): number | undefined {
  if (style === 'title') return 0;
  const named = /^heading ?([1-9])$/.exec(style)?.[1];
  const outline = Number(property(places, 'outlineLvl')?.attributes.val ?? BODY_TEXT);
  return named ? Number(named) : outline < BODY_TEXT ? outline + 1 : undefined;
}

/** A bare length is in twentieths of a point. Word's strict format gives a unit instead. */
const TWIPS_IN = new Map(Object.entries({ pt: 20, pc: 240, pi: 240, in: 1440, cm: 1440 / 2.54, mm: 144 / 2.54 }));

function indentOf(places: readonly (Element | undefined)[]): number {
  const given = places.map((place) => child(place, 'ind')?.attributes).map((one) => one?.left ?? one?.start);
  const length = given.find((indent) => indent !== undefined) ?? '';
  return Math.round(Number.parseFloat(length) * (TWIPS_IN.get(length.slice(-2)) ?? 1)) || 0;
}
