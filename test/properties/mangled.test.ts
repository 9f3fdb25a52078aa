import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compile } from '../../src/index.ts';
import { HornbookError, load } from '../../src/runtime.ts';
import { PATIENCE, scenarios, search } from './generators.ts';
import { scrapHeaps, texts } from './mangling.ts';
import { spell } from './sketch.ts';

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
