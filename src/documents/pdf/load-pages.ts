import { getDocumentProxy, getResolvedPDFJS } from 'unpdf';
import { HornbookError } from '../../kb/errors.ts';
import { decodeSymbols, singleSpaced } from '../text/characters.ts';
import { graphicsOf, type Matrix, multiply, noGraphics } from './graphics.ts';
import { mostCommon, type Page, type TextRun } from './page.ts';

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
type PdfPage = Awaited<ReturnType<Pdf['getPage']>>;

const UNREAD: Omit<Page, 'number'> = {
  width: 0,
  height: 0,
  runs: [],
  sideways: [],
  ...noGraphics(),
  hasAnnotations: false,
  isVertical: false,
  isDamaged: true,
};

export const damagedPdfError = (name: string): HornbookError =>
  new HornbookError(`${name}: this PDF is damaged or incomplete; get a new copy, or save it as PDF again`);

/** Gives no pages for a PDF without any text, and so spares decoding every picture of a scan. */
export async function loadPages(name: string, bytes: Uint8Array): Promise<Page[]> {
  // PDF.js would recover the first part of a broken download, and say nothing of the rest.
  if (!String.fromCharCode(...bytes.subarray(-8192)).includes('%%EOF')) throw damagedPdfError(name);
  polyfillTransfer();
  const { OPS } = await getResolvedPDFJS();
  const names = new Map<unknown, string>(Object.entries(OPS).map(([key, code]) => [code, key]));
  // Only a strict reading shows that a page's text is damaged. But it also stops, without a word, at the first picture
  // that it cannot decode, and loses the lines drawn after that. So the pages are read a second time, leniently.
  const hasText = await eachPage(name, bytes, { stopAtErrors: true }, async (source) => {
    const { items } = await source.getTextContent();
    return items.some((item) => 'str' in item && item.str.trim() !== '');
  });
  if (hasText.every((found) => found === false)) return [];
  const pages = await eachPage(name, bytes, { stopAtErrors: false }, (source) => pageOf(source, names));
  return pages.map((page, at) => (page && hasText[at] !== undefined ? page : { ...UNREAD, number: at + 1 }));
}

/** Gives undefined for a page that cannot be read. */
async function eachPage<T>(
  name: string,
  bytes: Uint8Array,
  options: { stopAtErrors: boolean },
  read: (source: PdfPage) => Promise<T>,
): Promise<(T | undefined)[]> {
  // PDF.js takes over the buffer that it is given.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), {
    ...options,
    verbosity: 0,
    disableFontFace: true,
    useSystemFonts: false,
    useWasm: false,
    isOffscreenCanvasSupported: false,
  }).catch((error: Error) => {
    if (error.name !== 'PasswordException' && !/encrypt/i.test(error.message)) throw damagedPdfError(name);
    throw new HornbookError(`${name}: this PDF is encrypted; open it with its password, and save a copy without one`);
  });
  try {
    const results: (T | undefined)[] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const reading = pdf.getPage(number).then(read);
      results.push(await reading.catch(() => undefined));
    }
    return results;
  } finally {
    await pdf.loadingTask.destroy();
  }
}

/** PDF.js needs this to report fonts and lines, and Node 20 lacks it. It never looks at the old buffer again. */
function polyfillTransfer(): void {
  if ('transferToFixedLength' in ArrayBuffer.prototype) return;
  Object.defineProperty(ArrayBuffer.prototype, 'transferToFixedLength', {
    configurable: true,
    writable: true,
    value(this: ArrayBuffer, length = this.byteLength) {
      const copy = new Uint8Array(length);
      copy.set(new Uint8Array(this, 0, Math.min(length, this.byteLength)));
      return copy.buffer;
    },
  });
}

async function pageOf(source: PdfPage, names: Map<unknown, string>): Promise<Page> {
  const { items } = await source.getTextContent({ disableNormalization: true });
  const { fnArray, argsArray } = await source.getOperatorList({ annotationMode: 0 });
  const texts = items.flatMap((item) => ('str' in item && item.str.trim() !== '' ? item : []));
  const angleOf = ({ transform: [a, b] }: (typeof texts)[number]) =>
    (Math.round((Math.atan2(b, a) * 18) / Math.PI) * 10 + 360) % 360;
  // The page is turned until most of its text is upright, as its reader would turn it.
  const upright = texts.filter((item) => angleOf(item) % 90 === 0);
  const rotation = mostCommon(upright, angleOf, (item) => item.str.length);
  const { transform, width, height } = source.getViewport({ scale: 1, rotation });
  const font = (id: string): { name?: string; bold?: boolean } | string | undefined =>
    source.commonObjs.has(id) ? source.commonObjs.get(id) : undefined;

  const runs: TextRun[] = [];
  const sideways: string[] = [];
  const seen = new Set<string>();
  for (const item of texts) {
    const used = font(item.fontName);
    const face = (typeof used === 'object' && used?.name?.replace(/^[A-Z]{6}\+/, '')) || '';
    const text = decodeSymbols(item.str, face);
    const [, , , tall, left, baseline] = multiply(transform as Matrix, item.transform as Matrix);
    // Bold and shadows are sometimes faked by drawing the text twice.
    const places = [-1, 0, 1].map((shift) => `${Math.round(left) + shift} ${Math.round(baseline)} ${text}`);
    if (places.some((place) => seen.has(place))) continue;
    seen.add(places[1] as string);
    const bold = /bold|black|demi|-Medi|(CM|SF)BX/i.test(face);
    if (angleOf(item) !== rotation) sideways.push(singleSpaced(text));
    else runs.push({ text, left, right: left + item.width, baseline, size: Math.abs(tall), bold, order: runs.length });
  }

  const operations = fnArray.map((code, at): [string, unknown[]] => [names.get(code) ?? '', argsArray[at]]);
  const annotations = await source.getAnnotations();
  const page = {
    ...graphicsOf(operations, transform as Matrix, width * height, names),
    number: source.pageNumber,
    width,
    height,
    runs,
    sideways,
    isVertical: texts.some(({ dir }) => dir === 'ttb'),
    hasAnnotations: annotations.some(({ subtype }) => subtype !== 'Link'),
    // A font that fails to load is replaced by its error, and its text by nothing.
    isDamaged: operations.some(([name, given]) => name === 'setFont' && typeof font(String(given[0])) === 'string'),
  };
  source.cleanup();
  return page;
}
