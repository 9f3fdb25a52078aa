// SheetJS reads XML with regular expressions, and silently misreads a few forms. Each is rewritten into one that it reads rightly.

type Repair = [found: RegExp, replacement: (found: string, ...groups: string[]) => string];

const repaired = (xml: string, repairs: Repair[]): string =>
  repairs.reduce((text, [found, replacement]) => text.replace(found, replacement), xml);

const ANY_PART: Repair[] = [
  // The repairs below need not think of prefixes such as `x:`.
  [/<(\/?)\w+:/g, (_, slash) => `<${slash}`],
  // A character given by its number loses all but 16 bits.
  [/&#(x[\da-f]{5}|\d{5,6});/gi, (_, code) => String.fromCodePoint(Number(`0${code}`))],
];

const TEXTS: Repair[] = [
  // An empty text is skipped, so every later cell would get its neighbour's.
  [/<si\s*\/>/g, () => '<si></si>'],
];

const SHEET: Repair[] = [
  // Cells that hold nothing but a style, and links, which may span whole columns, would only fill the memory.
  [/<c r=[^<>]*\/>(?=<c r=|<\/row>)/g, () => ''],
  [/<hyperlink\s[^<>]*>/g, () => ''],
  // Every cell is compared with every array formula, and a shared formula can go unnoticed.
  [/<f(?:\s[^<>]*?)?(\/?)>(<\/f>)?/g, (_, slash, end) => (slash || end ? '<f>…</f>' : '<f>')],
  // A boolean or date without a value is taken for false, or fails the sheet.
  [/(<c\s[^<>]*?)t="[bd]"(?![^<>/]*>\s*(?:<f>[^<]*<\/f>\s*)?<v[^<>]*>[^<])/g, (_, start) => start],
  // A number cell that holds "1,5" is read as 1.
  [
    /<c\b([^<>]*)>(?=(?:<f>[^<]*<\/f>)?<v>(?!(?:[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?)?<))/g,
    (found, attributes) => (/\bt=.[^n]/.test(attributes) ? found : `<c${attributes.replace(/\st=.n./, '')} t="str">`),
  ],
  // A formula's text is unescaped twice.
  [/<v(?:\s[^<>]*)?>[^<&_]*[&_][^<]*/g, (found) => found.replaceAll('&', '&amp;').replaceAll('_x', '_x005F_x')],
];

/** Formats that a workbook may name only by number, and that SheetJS lacks. Those for dates and times are Asian. */
const BUILT_IN: [lacking: number[], nearest: number][] = [
  [[27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58, 71, 72, 73, 74, 77, 81], 14],
  [[32, 33, 34, 35, 75, 76, 78, 79, 80], 21],
  [[67, 68], 10],
];

const nearestFormatId = (id: number): number | undefined => BUILT_IN.find(([lacking]) => lacking.includes(id))?.[1];

/** For a format that an .xls file does not define. SheetJS would otherwise use what an earlier workbook gave that number. */
export const knownFormatId = (id: number): number =>
  nearestFormatId(id) ??
  (id <= 4 || (id >= 9 && id <= 22) || (id >= 37 && id <= 40) || (id >= 45 && id <= 49) ? id : 0);

export function repairedStyles(given: string): string {
  const xml = repaired(given, ANY_PART);
  const own = new Set([...xml.matchAll(/<numFmt\s[^<>]*?numFmtId="(\d+)"/g)].map(([, id]) => id));
  return xml.replace(/numFmtId="(\d+)"/g, (found, id) => {
    const nearest = nearestFormatId(Number(id));
    return nearest && !own.has(id) ? `numFmtId="${nearest}"` : found;
  });
}

export const repairedTexts = (xml: string): string => repaired(xml, [...ANY_PART, ...TEXTS]);

export const repairedSheet = (xml: string): string => repaired(xml, [...ANY_PART, ...SHEET]);
