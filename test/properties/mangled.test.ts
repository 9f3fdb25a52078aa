import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compile } from '../../src/index.ts';
import { HornbookError, load } from '../../src/runtime.ts';
import { PATIENCE, scenarios, search } from './generators.ts';
import { spell } from './sketch.ts';

const samples = ['accident', 'leasing', 'passengers', 'singing'].map((id) =>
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

const texts = fc
  .tuple(
    fc.oneof(
      fc.constantFrom(...samples),
      scenarios.map(({ sketch }) => spell(sketch)),
    ),
    fc.array(edit, { minLength: 1, maxLength: 3 }),
  )
  .map(([source, edits]) => mangled(source, edits));

const scrapHeaps = fc
  .array(fc.constantFrom(...SCRAPS, ' ', ' a ', ' b '), { maxLength: 30 })
  .map((all) => all.join(''));

test(
  'mangled text is reported or compiled, and what compiles can be exported, loaded and decided',
  () => {
    const met = new Set();
    fc.assert(
      fc.property(fc.oneof(texts, texts, scrapHeaps, fc.string({ unit: 'binary' })), (text) => {
        const { kb, diagnostics } = compile(text);
        met.add(kb ? 'compiled' : 'refused');
        if (kb) expect(load(kb.export()).decide({}).explain()).toEqual(kb.decide({}).explain());
        else expect(diagnostics).not.toEqual([]);
      }),
      search(1000),
    );
    expect(met).toEqual(new Set(['compiled', 'refused']));
  },
  PATIENCE,
);

/** Every object and key in parsed JSON. */
const slotsIn = (holder) =>
  Object.entries(holder).flatMap(([key, value]) => [
    { holder, key },
    ...(typeof value === 'object' && value ? slotsIn(value) : []),
  ]);

test(
  'a damaged export is refused in words, or else decides without throwing',
  () => {
    const met = new Set();
    const position = fc.noBias(fc.nat(100_000));
    const replacement = fc.oneof(position, position, fc.constantFrom(undefined, null, '', 'open', true, [], {}));
    fc.assert(
      fc.property(scenarios, position, replacement, ({ sketch, cases }, at, put) => {
        const content = JSON.parse(compile(spell(sketch)).kb.export());
        const slots = slotsIn(content);
        const { holder, key } = slots[at % slots.length];
        // A value from under the same key elsewhere passes the schema, and so tests what lies behind it.
        const alike = slots.filter((slot) => slot.key === key);
        holder[key] = structuredClone(typeof put === 'number' ? alike[put % alike.length].holder[key] : put);
        try {
          load(JSON.stringify(content)).decide(cases[0].all).explain();
          met.add('decided');
        } catch (error) {
          if (!(error instanceof HornbookError)) throw error;
          met.add('refused');
        }
      }),
      search(200),
    );
    expect(met).toEqual(new Set(['decided', 'refused']));
  },
  PATIENCE,
);
