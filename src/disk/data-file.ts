import { createReadStream } from 'node:fs';
import type { DataFile } from '../data/files/data-file.ts';
import { fileError } from './file-error.ts';

export const diskFile = (path: string, encoding?: string): DataFile => ({
  name: path,
  encoding,
  async *open() {
    try {
      yield* createReadStream(path, { highWaterMark: 32_768 });
    } catch (error) {
      throw fileError(path, error);
    }
  },
});
