import { readPolicy } from '../../../src/documents/read-policy.ts';
import { refuseIfHuge } from '../../../src/documents/text/file-kind.ts';
import type { ReadPolicy } from '../../../src/documents/text/notes.ts';
import { HornbookError } from '../../../src/kb/errors.ts';

export type ReadReply = { policy: ReadPolicy } | { refusal: string };

async function read(file: File): Promise<ReadPolicy> {
  refuseIfHuge(file.name, file.size);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new HornbookError(
      `${file.name}: this could not be opened; it may be a folder, or have moved; choose it again`,
    );
  });
  return readPolicy(file.name, new Uint8Array(bytes));
}

self.onmessage = async ({ data: file, ports: [port] }: MessageEvent<File>) => {
  const reply: ReadReply = await read(file).then(
    (policy) => ({ policy }),
    (error: Error) => ({
      refusal:
        error instanceof HornbookError
          ? error.message
          : `Hornbook itself failed to read ${file.name} (${error.message}).`,
    }),
  );
  port?.postMessage(reply);
};
