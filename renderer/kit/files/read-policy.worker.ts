import { readPolicy } from '../../../src/documents/read-policy.ts';
import { refuseIfHuge } from '../../../src/documents/text/file-kind.ts';
import { HornbookError } from '../../../src/kb/errors.ts';
import { serve } from '../workers/serve.ts';

export const readPolicyApi = serve({
  async read(file: File) {
    refuseIfHuge(file.name, file.size);
    const bytes = await file.arrayBuffer().catch(() => {
      throw new HornbookError(
        `${file.name}: this could not be opened; it may be a folder, or have moved; choose it again`,
      );
    });
    return readPolicy(file.name, new Uint8Array(bytes));
  },
});
