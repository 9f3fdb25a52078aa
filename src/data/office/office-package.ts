import {
  type FileEntry,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  WARNING_MISMATCHED_LOCAL_FILE_HEADER_FILENAME,
  ZipReader,
} from '@zip.js/zip.js/lib/zip-core-custom.js';
import { childrenNamed, type Element } from './xml.ts';

/** One file in the zip archive that a workbook or a Word document is. */
export interface PackagePart {
  /**
   * The unpacked size in bytes. Unpacking fails if the part turns out larger, so a limit can be checked against this
   * first.
   */
  size: number;
  /** Rejects unless the size and the checksum are right. */
  unpack(): Promise<Uint8Array>;
}

/** Paths are found in any letter case, as Office finds them. */
export type FindPart = (path: string) => PackagePart | undefined;

/** Opens a zip archive. `damaged` makes the error for every kind of failure. */
export async function openParts(bytes: Uint8Array, damaged: () => Error): Promise<FindPart> {
  const reader = new ZipReader(new Uint8ArrayReader(bytes), {
    checkCrc32: true,
    // Some programs fill in the header before each part carelessly, and the checksum vouches for the content without it.
    checkLocalDirectory: false,
    checkLocalFilename: true,
    // Nothing is written to disk, so no name can do harm.
    filenameValidation: 'tolerant',
    useWebWorkers: false,
  });
  const fail = (): never => {
    throw damaged();
  };
  const parts = new Map<string, PackagePart>();
  for (const entry of await reader.getEntries().catch(fail)) {
    if (entry.uncompressedSize > 0 && (entry.directory || !(await hasIntactName(entry).catch(fail)))) fail();
    if (entry.directory) continue;
    parts.set(entry.filename.replaceAll('\\', '/').toLowerCase(), {
      size: entry.uncompressedSize,
      unpack: () => entry.getData(new Uint8ArrayWriter()).catch(fail),
    });
  }
  return (path) => parts.get(path.toLowerCase());
}

/**
 * Names have no checksum, so a part with a damaged name would just seem absent. This compares the two copies of the
 * name.
 */
async function hasIntactName(entry: FileEntry): Promise<boolean> {
  await entry.getData(new Uint8ArrayWriter(), { checkOverlappingEntryOnly: true });
  return !entry.warnings?.some(({ reason }) => reason === WARNING_MISMATCHED_LOCAL_FILE_HEADER_FILENAME);
}

export interface Relationship {
  id: string | undefined;
  /** Such as `styles` or `officeDocument`. */
  type: string | undefined;
  path: string;
}

/** The parts that the part `from` refers to. The empty path stands for the package itself. */
export async function relationshipsOf(
  from: string,
  readXml: (path: string) => Promise<Element | undefined>,
): Promise<Relationship[]> {
  const list = await readXml(from.replace(/[^/]*$/, '_rels/$&.rels'));
  return childrenNamed(list, 'Relationship').map(({ attributes: { Id, Type = '', Target = '' } }) => {
    const path = Target.startsWith('/') ? Target.slice(1) : from.replace(/[^/]*$/, '') + Target;
    return { id: Id, type: Type.split('/').at(-1), path: path.replace(/(?<=^|\/)(\.\/|[^/]+\/\.\.\/)/g, '') };
  });
}
