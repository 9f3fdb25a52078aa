/** The output is collected in blobs of this size, which the browser can move from memory to disk. */
const PART_BYTES = 4_000_000;

export async function collect(chunks: AsyncIterable<Uint8Array>): Promise<Blob> {
  const parts: Blob[] = [];
  let pending: Uint8Array<ArrayBuffer>[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    pending.push(chunk.slice());
    length += chunk.length;
    if (length < PART_BYTES) continue;
    parts.push(new Blob(pending));
    [pending, length] = [[], 0];
  }
  return new Blob([...parts, ...pending], { type: 'application/octet-stream' });
}
