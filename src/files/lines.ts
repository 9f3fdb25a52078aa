import { decode } from './encodings.ts';
import { fileError } from './file-error.ts';

const SNIFFED_BYTES = 64;

async function* withHead(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  // A pipe may deliver a byte at a time; the first chunk must be enough to tell the encoding by.
  let head: Buffer | undefined = Buffer.alloc(0);
  for await (const chunk of chunks) {
    const joined: Buffer = head ? Buffer.concat([head, chunk]) : chunk;
    head = head && joined.length < 4 && !joined.includes(10) ? joined : undefined;
    if (!head) yield joined;
  }
  if (head) yield head;
}

async function utf16DecoderFor(head: Buffer): Promise<TextDecoder | undefined> {
  const sample = head.subarray(0, Math.min(SNIFFED_BYTES, head.length - (head.length % 2)));
  const found = await decode(sample, '').catch(() => undefined);
  return found?.encoding.startsWith('utf-16') ? new TextDecoder(found.encoding, { fatal: true }) : undefined;
}

/** The lines of a file of any size, a batch at a time, in the encodings and line ends that `readTextFile` takes. */
export async function* lineBatches(chunks: AsyncIterable<Buffer>, name: string): AsyncGenerator<string[]> {
  let wide: TextDecoder | undefined;
  let rest: string | undefined;
  let endedInReturn = false;
  // Other encodings are cut into lines as bytes, since only a whole line shows whether it is UTF-8.
  const decoded = async (lines: string[]): Promise<string[]> => {
    for (const [at, line] of lines.entries()) {
      if (!wide && /[^\t -~]/.test(line)) lines[at] = (await decode(Buffer.from(line, 'latin1'), name)).text;
    }
    return lines;
  };
  try {
    for await (const chunk of withHead(chunks)) {
      if (rest === undefined) wide = await utf16DecoderFor(chunk);
      const text = wide ? wide.decode(chunk, { stream: true }) : chunk.toString('latin1');
      const lines = (endedInReturn ? text.replace(/^\n/, '') : text).split(/\r\n?|\n/);
      if (text) endedInReturn = text.endsWith('\r');
      lines[0] = (rest ?? '') + lines[0];
      rest = lines.pop();
      yield await decoded(lines);
    }
    const last = (rest ?? '') + (wide?.decode() ?? '');
    if (last) yield await decoded([last]);
  } catch (error) {
    throw fileError(name, error);
  }
}
