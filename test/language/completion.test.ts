import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileSources } from '../../src/language/compile.ts';
import { completionAt } from '../../src/language/editing/completion.ts';
import { namedRulesIn, recordsIn } from '../../src/language/editing/declared.ts';
import { descriptionAt } from '../../src/language/editing/description.ts';
import { outlineOf } from '../../src/language/editing/outline.ts';
import { SymbolTable } from '../../src/language/editing/symbol-table.ts';
import { search } from '../properties/generators.ts';
import { scrapHeaps, texts } from '../properties/mangling.ts';
import { at } from './support.ts';

const RULES = `record Bag
  weight: number
    label "Weight in kg"
  kind: one of "cabin", "hold"
record Unused
  size: one of 1, 2
input bags: list of Bag
input best: optional Bag
input class: one of "economy", "first class"
  label "Cabin booked"
input \`Monthly Salary\`: number
input born: date
input source: text
output fee: number
output band: one of "low", "high"
output spare: Bag
define heaviest(all: list of Bag) = first(all)
define spare = {weight: 1, kind: "hold"}
rule basic "The basic fee"
  then fee = 5
  source "policy.md" "Everyone pays 5."
table bands
  | fee | -> band |
  | > 1 | "high"  |
  source "policy.md" "Fees have bands."
`;
const sources = [{ path: 'a.rules', text: RULES }];
const { outline, kb } = compileSources(sources);
const known = {
  symbols: new SymbolTable(outline),
  policies: ['policy.md', 'more/$terms.txt'],
  records: async () => recordsIn(sources),
  rules: async () => namedRulesIn(sources),
};

const offered = async (marked: string, isAsked = false) =>
  (await completionAt(at(marked), known, isAsked)).suggestions.map(({ label }) => label).join(' ');

const CLASSES = '"economy" "first class"';
const TABLE = 'table t\n  |---|\n  | class | count(bags) | -> band |\n  | - | 1 | "low" |\n';

test.each([
  ['rule a\n  when class = §', CLASSES],
  ['class != "cl§"', '"first class"'],
  ['class not in ["economy", §', '"first class"'],
  ['class = fi§', '"first class" first'],
  ['fee > 1 -> band = if fee > 2 then "low" else §', '"low" "high"'],
  ['default band = §', '"low" "high"'],
  ['best.kind = §', '"cabin" "hold" none'],
  ['best.§', 'weight kind'],
  ['heaviest(bags).ki§', 'kind'],
  ['any(bag.§ for bag in bags)', 'weight kind'],
  ['any(any(b.kind = § for b in [a]) for a in bags)', '"cabin" "hold"'],
  ['define n = count(piece for piece in bags\n  where pi§', 'piece'],
  ['define n = [1 for piece in pi§', ''],
  ['define f(u: Unused) = u.size = §', '1 2'],
  ['define spare = {weight: 1, §', 'kind'],
  ['define spare = {kind: §', '"cabin" "hold"'],
  ['rule a\n  then §', 'fee band spare'],
  ['rule a\n  then band = "low", add 1 to §', 'fee'],
  ['rule a\n  then band §', ''],
  ['rule basic\n  then fee = 1\n  overrides §', 'bands'],
  ['table t\n  overrides bands, §', 'basic'],
  ['rule a\n  then fee = 1\n  source §', '"policy.md" "more/$terms.txt"'],
  ['rule a\n  then fee = 1\n  source "policy.md" "§', ''],
  ['source = s§', 'source spare sum starts_with substring sum … for … in `Monthly Salary`'],
  [`${TABLE}  | §`, CLASSES],
  [`${TABLE}  | not "economy", § | - | - |`, '"first class"'],
  [`${TABLE}  | "a|b" | bet§`, 'between hours_between days_between months_between years_between working_days_between'],
  [`${TABLE}  | - | 2 | "§" |`, '"low" "high"'],
  ['table t\n  | class | -> §', 'fee band spare'],
  ['input a: list of B§', 'boolean Bag'],
  ['record R\n  a: wh§', 'whole number'],
  ['record R\n  b§', ''],
  ['input b§', ''],
  ['input a: text\n  a§', 'ask assume about'],
  ['rule a\n  when fee > 1\n  t§', 'then'],
  ['first match\n  ru§', 'rule'],
  ['de§', 'define define a function default define by date'],
  ['born + 3 w§', 'weeks'],
  ['best i§', 'in is none is not none'],
  ['booked§', 'class'],
  ['`mon§`', '`Monthly Salary`'],
  ['fee > 1 # cl§', ''],
  ['input a: text\n  label "cl§', ''],
  ['rule a\n  when born§', ''],
  ['rule a\n  when §', ''],
])('%j is offered %j', async (marked, labels) => {
  expect(await offered(marked)).toBe(labels);
});

test('when asked, names of the wanted type come first', async () => {
  expect(await offered('born < §', true)).toMatch(/^born today bags /);
  expect(await offered('days_between(born, §', true)).toMatch(/^born today /);
  expect(await offered('fee between 1 and §', true)).toMatch(/^`Monthly Salary` fee /);
});

test('a choice replaces the whole of its text, but not the way to the next one', async () => {
  expect(await completionAt(at('class = "ec§o" or a'), known, false)).toMatchObject({ from: 8, to: 13 });
  expect(await completionAt(at('class = "ec§ or a = "b"'), known, false)).toMatchObject({ from: 8, to: 11 });
});

test.each([
  ['cla§ss = 1 ->', { label: 'Cabin booked', declaration: `input class: one of ${CLASSES.replace('" "', '", "')}` }],
  ['fe§e > 1 -> a = 1', { sources: [{ quote: 'Everyone pays 5.' }], path: ['fee'] }],
  ['table t\n  | a | -> ba§nd |', { sources: [{ quote: 'Fees have bands.' }] }],
  ['best.we§ight > 1 -> a = 1', { label: 'Weight in kg', path: ['best', 'weight'] }],
  ['define a = [f§ee for fee in bags]', { declaration: 'fee: Bag' }],
  ['a -> b = 1\n  overrides ba§sic', { label: 'The basic fee', rule: 'basic' }],
  ['define a = hea§viest(bags)', { declaration: 'heaviest(all: list of Bag): optional Bag' }],
  ['input a: Un§used', { declaration: 'record Unused\n  size: one of 1, 2' }],
  ['define a = ro§und(1)', { declaration: 'round(number, places)' }],
])('%j is described', async (marked, description) => {
  expect(await descriptionAt(at(marked), known, kb)).toMatchObject(description);
});

test('a keyword is not described as the variable of the same name', async () => {
  expect(await descriptionAt(at('a -> b = 1\n  sou§rce "a" "b"'), known, kb)).toBeUndefined();
});

test('the outline lists statements, slips or not, and the rules of a `first match`', () => {
  const text = 'input a: ?\n\nfirst match\n  rule r "Title"\n    then b = 1\n  a > 1 -> b = 2\ntable t\n  | a |';
  expect(outlineOf({ path: 'a.rules', text })).toEqual([
    { kind: 'input', name: 'a', line: 1, column: 1 },
    { kind: 'first match', name: 'first match', line: 3, column: 1 },
    { kind: 'rule', name: 'r', title: 'Title', line: 4, column: 3, depth: 1 },
    { kind: 'short', name: 'a > 1 -> b = 2', line: 6, column: 3, depth: 1 },
    { kind: 'table', name: 't', line: 7, column: 1 },
  ]);
});

test('anywhere in any text, a suggestion replaces only a stretch of one line around the caret', async () => {
  await fc.assert(
    fc.asyncProperty(fc.oneof(texts, scrapHeaps), fc.noBias(fc.nat(100_000)), async (written, place) => {
      const text = written.replaceAll('\r', '\n');
      const offset = place % (text.length + 1);
      const excerpt = at(`${text.slice(0, offset)}§${text.slice(offset)}`);
      const { from, to } = await completionAt(excerpt, known, true);
      expect([from <= excerpt.caret, excerpt.caret <= to, excerpt.text.slice(from, to).includes('\n')]).toEqual([
        true,
        true,
        false,
      ]);
      await descriptionAt(excerpt, known, kb);
    }),
    search(200),
  );
});

test('an `ensure` is offered its own clauses, and not those of a short rule', async () => {
  expect(await offered('ensure "Fees are low" fee < 9\n  §', true)).toBe('source about and or');
  expect(await offered('ensure "Never first" class != §')).toBe(CLASSES);
  // As the name of a variable, the word starts a short rule.
  expect(await offered('ensure > 1 -> fee = 9\n  §', true)).toContain('overrides');
});
