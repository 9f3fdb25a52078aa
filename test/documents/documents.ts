import { strToU8, zipSync } from 'fflate';
import { PDFDocument, type PDFPage, StandardFonts } from 'pdf-lib';

const relations = (targets: string[][]) =>
  `<Relationships>${targets.map(([type, path]) => `<Relationship Type="x/${type}" Target="${path}"/>`).join('')}</Relationships>`;

/** `parts` holds the inside of the other parts, such as `numbering`, by their type. */
export function docx(body: string, parts: Record<string, string> = {}, level: 0 | 6 = 6): Uint8Array {
  const files = {
    '_rels/.rels': relations([['officeDocument', 'word/document.xml']]),
    'word/_rels/document.xml.rels': relations(Object.keys(parts).map((type) => [type, `${type}.xml`])),
    'word/document.xml': `<w:document><w:body>${body}</w:body></w:document>`,
    ...Object.fromEntries(Object.entries(parts).map(([type, xml]) => [`word/${type}.xml`, `<w:part>${xml}</w:part>`])),
  };
  return zip(files, level);
}

export const zip = (files: Record<string, string>, level: 0 | 6 = 6): Uint8Array =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])), { level });

export const run = (text: string, look = '') => `<w:r><w:rPr>${look}</w:rPr><w:t>${text}</w:t></w:r>`;

export const paragraph = (content: string, properties = '') =>
  `<w:p><w:pPr>${properties}</w:pPr>${content.startsWith('<') ? content : run(content)}</w:p>`;

/** Counted from the top left of a page of 600 by 800 points. */
export type Text = [text: string, x: number, y: number, size?: number];

export interface Sheet {
  texts?: Text[];
  lines?: [x: number, y: number, toX: number, toY: number][];
  scanned?: boolean;
  /** Draws anything else, before the text and the lines. */
  draw?: (page: PDFPage) => void;
}

const DOT = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

export async function pdf(sheets: Sheet[], finish?: (document: PDFDocument) => void): Promise<Uint8Array> {
  const document = await PDFDocument.create();
  const font = await document.embedFont(StandardFonts.Courier);
  for (const { texts = [], lines = [], scanned, draw } of sheets) {
    const page: PDFPage = document.addPage([600, 800]);
    if (scanned) page.drawImage(await document.embedPng(DOT), { width: 600, height: 800 });
    draw?.(page);
    for (const [text, x, y, size = 10] of texts) page.drawText(text, { x, y: 800 - y, size, font });
    for (const [x, y, toX, toY] of lines) page.drawLine({ start: { x, y: 800 - y }, end: { x: toX, y: 800 - toY } });
  }
  finish?.(document);
  return document.save({ useObjectStreams: false });
}

/** Lines one below the other. An empty one leaves a gap. */
export const column = (x: number, y: number, ...lines: string[]): Text[] =>
  lines.flatMap((line, at): Text[] => (line ? [[line, x, y + at * 12]] : []));
