import { runBulk } from '../../src/bulk/run-bulk.ts';
import { bytesFile, joinBytes, textFile } from '../../src/data/files/data-file.ts';

export async function run(kb, content, options = {}) {
  const file = typeof content === 'string' ? textFile('rows', content) : bytesFile('rows', content);
  const { output, summary } = runBulk(kb, file, { to: 'csv', today: '2026-01-31', ...options });
  const chunks = [];
  for await (const chunk of output) chunks.push(chunk);
  const bytes = joinBytes(chunks);
  return { bytes, lines: new TextDecoder().decode(bytes).trimEnd().split(/\r?\n/), summary: summary() };
}
