// Generates the parser. With --check, only says whether the generated files match the grammar.
import { readFileSync, writeFileSync } from 'node:fs';
import { buildParserFile } from '@lezer/generator';

const root = new URL('../', import.meta.url);
const { parser, terms } = buildParserFile(readFileSync(new URL('grammars/rules.grammar', root), 'utf8'), {
  fileName: 'grammars/rules.grammar',
  typeScript: true,
  warn(message) {
    throw new Error(message);
  },
});

for (const [name, text] of Object.entries({ 'parser.ts': parser, 'terms.ts': terms })) {
  const file = new URL(`src/language/generated/${name}`, root);
  if (!process.argv.includes('--check')) writeFileSync(file, text);
  else if (readFileSync(file, 'utf8') !== text) {
    console.error(`src/language/generated/${name} is out of date; run \`npm run grammar\``);
    process.exitCode = 1;
  }
}
