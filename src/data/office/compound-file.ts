/**
 * Reads the container that .xls files, .doc files and password-protected Office files use ([MS-CFB]).
 * SheetJS has a reader for it too, but that accepts a file that is cut short and never returns from one whose links loop.
 */
import { joinBytes } from '../files/data-file.ts';

/** Sector and entry numbers from here up mark the end of a chain, or no link at all. */
const NO_LINK = 0xffff_fffa;
const ENTRY_SIZE = 128;
const ROOT_ENTRY = 5;
/** Streams smaller than this are stored in small sectors, inside the stream of the root entry. */
const SMALL_STREAM = 4096;
const SMALL_SECTOR = 64;

const numbersIn = (bytes: Uint8Array): number[] => [
  ...new Uint32Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 2),
];

function joinSectors(area: Uint8Array, sectorSize: number, numbers: number[]): Uint8Array {
  const sectors = numbers.map((number) => area.subarray(number * sectorSize, (number + 1) * sectorSize));
  if (sectors.slice(0, -1).some(({ length }) => length < sectorSize)) throw new RangeError('a sector is missing');
  return joinBytes(sectors);
}

/** `next` gives the sector that follows each sector. */
function readChain(area: Uint8Array, sectorSize: number, next: number[], start: number): Uint8Array {
  const chain = new Set<number>();
  for (let sector = start; sector < NO_LINK; sector = next[sector] ?? NO_LINK) {
    if (chain.has(sector)) throw new RangeError('a chain of sectors loops');
    chain.add(sector);
  }
  return joinSectors(area, sectorSize, [...chain]);
}

/**
 * Readers for the streams at the top level, by their names in lower case. Those of embedded documents are left out.
 * A damaged file makes this or a reader throw a `RangeError`.
 */
export function compoundFileStreams(bytes: Uint8Array): Map<string, () => Uint8Array> {
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const headerField = (offset: number) => header.getUint32(offset, true);
  const sectorSize = header.getUint16(30, true) === 12 ? 4096 : 512;
  const body = bytes.subarray(sectorSize);

  // The header lists the first sectors of the table of chains, and links to further such lists.
  const tableLength = headerField(44);
  if (tableLength * sectorSize > bytes.length) throw new RangeError('the table is larger than the file');
  const tableSectors = numbersIn(bytes.subarray(76, 512));
  for (let list = headerField(68); tableSectors.length < tableLength; list = tableSectors.pop() ?? NO_LINK) {
    if ((list + 1) * sectorSize > body.length) throw new RangeError('a list of sectors is missing');
    tableSectors.push(...numbersIn(joinSectors(body, sectorSize, [list])));
  }
  const table = numbersIn(joinSectors(body, sectorSize, tableSectors.slice(0, tableLength)));
  const chainFrom = (start: number) => readChain(body, sectorSize, table, start);

  const directory = new DataView(chainFrom(headerField(48)).buffer);
  const field = (entry: number, offset: number) => directory.getUint32(entry * ENTRY_SIZE + offset, true);

  function contentOf(entry: number): Uint8Array {
    const [start, size] = [field(entry, 116), field(entry, 120)];
    const content =
      size < SMALL_STREAM
        ? readChain(chainFrom(field(0, 116)), SMALL_SECTOR, numbersIn(chainFrom(headerField(60))), start)
        : chainFrom(start);
    if (content.length < size) throw new RangeError('a stream is cut short');
    return content.subarray(0, size);
  }

  if (directory.getUint8(66) !== ROOT_ENTRY) throw new RangeError('the directory is missing');
  // The root links to one of its children, and each child to two of its siblings.
  const streams = new Map<string, () => Uint8Array>();
  const children = new Set([field(0, 76)]);
  for (const entry of children) {
    if (entry >= NO_LINK) continue;
    children.add(field(entry, 68)).add(field(entry, 72));
    const name = new TextDecoder('utf-16le').decode(new Uint8Array(directory.buffer, entry * ENTRY_SIZE, 64));
    streams.set(name.replace(/\0.*/s, '').toLowerCase(), () => contentOf(entry));
  }
  return streams;
}
