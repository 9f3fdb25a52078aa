import { HornbookError } from '../../kb/errors.ts';
import { KnowledgeBaseRegistry } from '../../service/registry.ts';
import { namedEncoding } from './encoding.ts';
import { loadKb, stemOf } from './input.ts';
import { note } from './output.ts';

export async function openRegistry(paths: readonly string[]): Promise<KnowledgeBaseRegistry> {
  if (paths.includes('-'))
    throw new HornbookError('what is served is reloaded when it changes, so it cannot come from standard input');
  return KnowledgeBaseRegistry.of(paths, {
    open: async (path) => ({ kb: await loadKb(path), name: stemOf(path) }),
    log: note,
    encodingOf: namedEncoding,
  });
}
