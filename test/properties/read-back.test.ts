/** Expressions that are put together differently never read the same. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Phrases } from '../../src/engine/explain/phrases.ts';
import { allParts } from '../../src/kb/expressions.ts';
import { printExpression } from '../../src/kb/print.ts';
import { compileSources } from '../../src/language/compile.ts';

/** By the type that each gives. A capital letter is a gap for a value of that type. No two forms mean the same. */
const FORMS = {
  N: [
    ...['N + N', 'N - N', 'N * N', 'N / N', 'N ^ N', '-N', '(-2) ^ N', 'if B then N else N', 'twice(N)', 'pair(N, N)'],
    ...['min(N, N)', 'max(N, N, N)', 'abs(N)', 'floor(N)', 'round(N)', 'round(N, N)', 'round_even(N, N)', 'mod(N, N)'],
    ...['count(L)', 'sum(L)', 'min(L)', 'first(L)', 'item(L, N)', 'length(T)', 'number(T)', 'year(D)', 'weekday(D)'],
    ...['days_between(D, D)', 'count(r for r in R where r.size > N)', 'sum(r.size for r in R where B)'],
  ],
  B: [
    ...['B and B', 'B or B', 'not B', 'B = B', 'N = N', 'N < N', 'N = 1', 'N between N and N', 'N in L', 'L = L'],
    ...['L subset of L', 'D < D', 'if B then B else B', 'contains(T, T)', 'matches(T, T)', 'any([B, B])'],
    ...['any(B for x in L)', 'all(B for x in L where B)', 'any(B for x in L where x > N)'],
  ],
  L: [
    ...['[N, N]', '[1000, 200]', '[1, 0, 200]', '[N for x in L]', '[N for x in L where B]', '[x for x in L where B]'],
    ...['[x for x in L where x = 1]', '[x for x in L where x in L]', '[N for x in L where B order by N, N descending]'],
    ...['distinct(L)', 'flatten([L, L])', 'flatten(L for x in L)', 'numbers(N, N)', 'if B then L else L'],
  ],
  T: ['T + T', 'upper(T)', 'text(N)', 'format(N, N)', 'substring(T, N, N)', 'join([T, T], T)'],
  D: ['D + N days', 'D - N months', 'date(N, N, N)', 'add_working_days(D, N, [D, D])', 'max(D, D)'],
};

const forms = Object.entries(FORMS).flatMap(([gives, texts]) => texts.map((text) => ({ gives, text })));
const { kb, diagnostics } = compileSources([
  {
    path: 'forms.rules',
    text: `record Thing\n  size: number\ninput R: list of Thing
input N: number\ninput B: boolean\ninput L: list of number\ninput T: text\ninput D: date
define twice(a: number) = 2 * a\ndefine pair(a: number, b: number) = a - b
${forms.map(({ text }, at) => `define form${at} = ${text}`).join('\n')}`,
  },
]);
if (!kb) throw new Error(diagnostics.map(({ message, line }) => `${line}: ${message}`).join('\n'));

/** Each way to put `inner` into one gap of `tree`. */
function filled(tree, inner) {
  if (tree?.kind === 'variable') return tree.name === inner.gives ? [inner.tree] : [];
  if (typeof tree !== 'object' || tree === null) return [];
  return Object.entries(tree).flatMap(([key, part]) =>
    filled(part, inner).map((each) => Object.assign(Array.isArray(tree) ? [...tree] : { ...tree }, { [key]: each })),
  );
}

/** Every expression that is made of just these forms. Those are the ones that could be mistaken for each other. */
const madeOf = (parts) =>
  parts.length === 1
    ? parts
    : parts.flatMap((inner, at) =>
        madeOf(parts.toSpliced(at, 1)).flatMap(({ gives, tree }) =>
          filled(tree, inner).map((whole) => ({ gives, tree: whole })),
        ),
      );

/** Two of `not` cancel, and `count` ignores the values of its loop. */
const hasShorterForm = ({ op, name, args }) =>
  op === 'not' ? args[0].op === 'not' : name === 'count' && args[0].kind === 'each' && args[0].value.kind !== 'local';

const parts = forms.map(({ gives }, at) => ({ gives, tree: kb.rules[at].conclusions[0].value }));
const pairs = parts.flatMap((a, at) => parts.slice(at).map((b) => [a, b]));
const triples = fc.sample(fc.array(fc.constantFrom(...parts), { minLength: 3, maxLength: 3 }), {
  seed: Number(process.env.PROPERTY_SEED ?? 1),
  numRuns: Number(process.env.PROPERTY_RUNS ?? 5000),
});
const phrases = new Phrases(kb);
const readings = [...parts.map((part) => [part]), ...pairs, ...triples]
  .flatMap(madeOf)
  .filter(({ tree }) => !allParts([tree]).some(hasShorterForm))
  .map(({ gives, tree }) => ({ words: `${gives}: ${phrases.value(tree)}`, text: printExpression(tree) }));

function confusions(heard = (words) => words) {
  const first = new Map();
  return readings.flatMap(({ words, text }) => {
    const other = first.get(heard(words)) ?? text;
    first.set(heard(words), other);
    return other === text ? [] : `${words} | ${other} | ${text}`;
  });
}

test('no two expressions read the same', () => {
  expect(readings.length).toBeGreaterThan(10_000);
  expect(confusions().slice(0, 20)).toEqual([]);
});

test('many of them would without their brackets', () => {
  expect(confusions((words) => words.replace(/[()]/g, '')).length).toBeGreaterThan(500);
});
