import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { refuseThousandsMarks } from '../../src/language/parse/parse-errors.ts';
import { GRAMMAR_WORDS } from '../../src/language/parse/token-pattern.ts';
import { CachingParser, parseUncached } from '../../src/language/parse/tree.ts';
import { statementsOf } from '../../src/language/statements.ts';
import { ParseError } from '../../src/language/syntax/source-file.ts';
import { texts } from '../properties/mangling.ts';

test('a shape keeps every word of the grammar', () => {
  const words = readFileSync('grammars/rules.grammar', 'utf8').matchAll(/(?:word|reserved)<"(\w+)">/g);
  expect(GRAMMAR_WORDS).toEqual(new Set(Array.from(words, ([, word]) => word)));
});

const drawn = ({ name, from, to, children }) => `${name} ${from}-${to} (${children.map(drawn).join(', ')})`;

function outcome(parse) {
  try {
    return drawn(parse());
  } catch (thrown) {
    if (thrown instanceof ParseError) return thrown.problem.message;
    throw thrown;
  }
}

test('parsing by shape gives the very tree, or the very slip, that parsing the text does', () => {
  const scrap = fc.constantFrom(
    ...'a x1 _ é 1 12 1.5 2024 2024-1-1 T 10:00 Z - . + " "q" "\\"" \' ` # in and or é1 not days ( ) , “ ”'.split(' '),
    ' ',
    ' ',
  );
  const glued = fc.array(scrap, { maxLength: 6 }).map((scraps) => `define v = ${scraps.join('')}`);
  const parser = new CachingParser();
  let parsed = 0;
  fc.assert(
    fc.property(fc.oneof(texts, glued, glued, glued), (text) => {
      for (const span of statementsOf({ path: '', text })) {
        const alone = outcome(() => refuseThousandsMarks(span) ?? parseUncached('Statement', span));
        expect(outcome(() => parser.parse('Statement', span))).toBe(alone);
        if (alone.startsWith('Statement')) parsed++;
      }
    }),
    { seed: 5, numRuns: 2000 },
  );
  expect(parsed).toBeGreaterThan(1000);
});
