import { decodeLoosely } from '../../data/files/encodings.ts';
import { openParts, relationshipsOf } from '../../data/office/office-package.ts';
import { type Element, parseXml } from '../../data/office/xml.ts';
import { HornbookError } from '../../kb/errors.ts';
import { PRESENTATION, SPREADSHEET } from '../text/file-kind.ts';

/** For all the XML that is read; pictures are never unpacked. A hundred pages take about 2 MB. */
const MAX_UNPACKED_BYTES = 50 * 2 ** 20;

interface WordPackage {
  document: Element;
  /** The parts of one type, such as `styles` or `header`, that the document refers to. */
  related(type: string): Element[];
}

export async function openPackage(name: string, bytes: Uint8Array): Promise<WordPackage> {
  const refusal = (reason: string) => new HornbookError(`${name}: ${reason}`);
  const damaged = () => refusal('this file is damaged or incomplete; get a new copy, or save it again from Word');
  const partAt = await openParts(bytes, damaged);
  let budget = MAX_UNPACKED_BYTES;

  const unpack = async (path: string): Promise<string | undefined> => {
    const part = partAt(path);
    if (!part) return undefined;
    budget -= part.size;
    if (budget < 0) throw refusal('this document unpacks to more than 50 MB of text; save it in parts');
    return decodeLoosely(await part.unpack());
  };
  const parsed = (xml: string | undefined): Element => {
    const root = parseXml(xml ?? '');
    if (!root) throw damaged();
    return root;
  };
  const readXml = async (path: string) => (partAt(path) ? parsed(await unpack(path)) : undefined);

  const main = (await relationshipsOf('', readXml)).find(({ type }) => type === 'officeDocument')?.path;
  if (main === undefined) throw refusal(otherArchive((await unpack('mimetype')) ?? ''));
  const document = parsed(await unpack(main));
  if (document.name === 'workbook') throw refusal(SPREADSHEET);
  if (document.name === 'presentation') throw refusal(PRESENTATION);
  if (document.name !== 'document') throw refusal(otherArchive(''));
  // Pictures and the data of add-ins may be large, and hold none of the text.
  const parts: { type: string | undefined; xml: string | undefined }[] = [];
  for (const { type, path } of await relationshipsOf(main, readXml))
    parts.push({ type, xml: /\.xml$/i.test(path) && type !== 'customXml' ? await unpack(path) : undefined });
  return { document, related: (wanted) => parts.filter(({ type }) => type === wanted).map(({ xml }) => parsed(xml)) };
}

function otherArchive(mediaType: string): string {
  if (mediaType.includes('opendocument.spreadsheet')) return SPREADSHEET;
  if (mediaType.includes('opendocument.presentation')) return PRESENTATION;
  if (mediaType.includes('opendocument')) return 'this is an OpenDocument file (.odt); save it as .docx or PDF';
  return 'this is an archive, not a Word document; unpack it, or save the policy as .docx or PDF';
}
