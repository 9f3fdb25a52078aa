import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { scenarios } from './generators.ts';
import { spell } from './sketch.ts';

export const samples = ['accident', 'leasing', 'passengers', 'singing'].map((id) =>
  readFileSync(new URL(`../../samples/${id}/${id}.rules`, import.meta.url), 'utf8'),
);

const SCRAPS = [
  ...'()[]{}|,.:=<>+-*/^#"\'`\\\n\t\r“→∧\0\ud800',
  ...'when then rule table add to not none if else for in of optional today overrides define default'.split(' '),
  ...['\n  ', '->', 'first match', '2025-02-30', '2024-02-29', '1,000', '0', '9'.repeat(400), '[]', '__proto__'],
];

const edit = fc.record({
  at: fc.noBias(fc.nat(100_000)),
  cut: fc.constantFrom(0, 1, 1, 2, 7),
  put: fc.oneof(fc.constant(''), fc.constantFrom(...SCRAPS), fc.noBias(fc.nat(100_000))),
});

function mangled(source: string, edits): string {
  const tokens = source.match(/\w+|\s+|./gs);
  for (const { at, cut, put } of edits) {
    tokens.splice(at % tokens.length, cut, typeof put === 'number' ? tokens[put % tokens.length] : put);
  }
  return tokens.join('');
}

export const texts = fc
  .tuple(
    fc.oneof(
      fc.constantFrom(...samples),
      scenarios.map(({ sketch }) => spell(sketch)),
    ),
    fc.array(edit, { minLength: 1, maxLength: 3 }),
  )
  .map(([source, edits]) => mangled(source, edits));

export const scrapHeaps = fc
  .array(fc.constantFrom(...SCRAPS, ' ', ' a ', ' b '), { maxLength: 30 })
  .map((all) => all.join(''));
