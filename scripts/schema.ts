// Writes the published JSON Schema of an exported knowledge base. A test holds the file to the code.
import { writeFileSync } from 'node:fs';
import { kbJsonSchema } from './lib/kb-schema.ts';

writeFileSync(new URL('../schemas/kb-v2.schema.json', import.meta.url), `${JSON.stringify(kbJsonSchema(), null, 2)}\n`);
