import { expect, test } from 'vitest';
import { compileSources } from '../../src/language/compile.ts';
import { completionAt } from '../../src/language/editing/completion.ts';
import { namedRulesIn, recordsIn } from '../../src/language/editing/declared.ts';
import { descriptionAt } from '../../src/language/editing/description.ts';
import { formatRules } from '../../src/language/editing/format.ts';
import { outlineOf } from '../../src/language/editing/outline.ts';
import { renameInRules } from '../../src/language/editing/rename.ts';
import { SymbolTable } from '../../src/language/editing/symbol-table.ts';
import { definitionsAmong, usesAt } from '../../src/language/editing/uses.ts';
import { at } from './support.ts';

const RULES = `knowledge base k
  as of claim.day
type Sort = one of "cash", "goods"
type Lines = list of Line
record Part
  size: number
record Line
  kind: Sort
    assume "goods"
  amount: money in CHF
  parts: list of Part
record Claim
  day: date
  lines: Lines
input claim: Claim
input spare: Part
  assume {size: 1}
output total: money in CHF
require "Not negative" all(x.amount >= 0 for x in claim.lines)
define cap = 900
  source "policy.md" "At first."
  from 2027-01-01: 1000
    source "policy.md" "Later."
  from 2028-01-01: cap_later
define cap_later = 1200
define doubled(one: Line) = if one.paid is none then 0 else one.paid * 2
for each line in claim.lines
  where line.amount >= 0
  order by line.amount descending, line.kind
  output line.paid: money in CHF
    label "Paid out"
  # The usual case.
  default line.paid = 0
    because "Nothing of {line.amount}."
  first match
    rule small
      in force from 2026-01-01 to 2030-12-31
      when line.amount < cap and position(line) < 9
      then line.paid = line.amount * 80%
      because "You get {line.paid}, after {count(before(line))} others."
      source "policy.md" "We pay 80%."
  table bands
    | line.kind | -> line.band |
    | "cash"    | "low"        |
    because "For {line.kind}."
  define line.earlier = sum(doubled(other) for other in before(line))
  for each part in line.parts
    define part.limit
      from 2026-01-01: part.size + spare.size
    part.size > part.limit -> add 1 to line.big
define picked = [x for x in claim.lines where x.amount >= 0 order by x.paid]
define total = sum(y.paid for y in picked)
ensure "Never negative" item(picked, 1).paid is none or total >= 0
`;
const sources = [{ path: 'a.rules', text: RULES }];
const { kb, diagnostics } = compileSources(sources);
const project = {
  symbols: new SymbolTable(kb),
  policies: [],
  records: async () => recordsIn(sources),
  rules: async () => namedRulesIn(sources),
};

test('the example has no problems', () => expect(diagnostics).toEqual([]));

const EACH = 'for each line in claim.lines\n  ';
const INNER = `${EACH}for each part in line.parts\n    `;
const FIELDS = 'kind amount parts paid band earlier big';

test.each([
  ['for §', 'each'],
  ['for each a §', 'in'],
  ['for each a in §', 'claim picked'],
  ['for each a in claim.§', 'lines'],
  [`${EACH}for each a in §`, 'line.parts'],
  ['for each a in claim.lines w§', 'where'],
  ['for each a in claim.lines where a.kind = §', '"cash" "goods"'],
  ['for each a in claim.lines\n  order by a.§', FIELDS],
  ['for each a in claim.lines order by a.amount d§', 'descending'],
  [`${EACH}def§`, 'define default define by date'],
  [`${EACH}inp§`, ''],
  [`${EACH}line.§`, FIELDS],
  [`${EACH}rule r\n    when amo§`, 'line.amount'],
  [`${EACH}rule r\n    then §`, 'line.paid line.band line.earlier line.big line.…'],
  [`${EACH}rule r\n    then line.§`, 'paid band earlier big'],
  [`${EACH}rule r\n    then line.paid = line.am§`, 'amount'],
  [`${EACH}rule r\n    then line.paid = 1\n    overrides §`, 'small bands'],
  [`${EACH}first match\n    rule r\n      when line.kind = §`, '"cash" "goods"'],
  [`${EACH}define line.a = any(o.§ for o in before(line))`, FIELDS],
  [`${EACH}table t\n    | line.kind | -> line.paid |\n    | §`, '"cash" "goods"'],
  [`${EACH}table t\n    | line.kind | -> line.§`, 'paid band earlier big'],
  [`${INNER}part.§`, 'size limit'],
  [`${INNER}part.size > 1 -> add 1 to line.b§`, 'band big'],
  [`${EACH}rule r\n    because "Of {line.pa§} and"`, 'parts paid'],
  [`${EACH}rule r\n    because "Of {line.paid} or pa§"`, ''],
  ['define a = [y.pai§ for y in picked]', 'paid'],
  ['define f(l: Line) = l.pai§', 'paid'],
  ['define a = [y for y in picked o§', 'order by or'],
  ['define a = [y for y in picked order by y.ki§', 'kind'],
  ['rule r\n  then a = 1\n  b§', 'because'],
  ['rule r\n  then a = 1\n  i§', 'in force'],
  ['rule r\n  when cap > 1\n  in force §', 'from to'],
  ['knowledge base k\n  as§', 'as of'],
  ['knowledge base k\n  as of §', 'today'],
  ['knowledge base k\n  as of claim.d§', 'day'],
  ['define a\n  f§', 'from'],
  ['define a\n  from 2027-01-01: cap_§', 'cap_later'],
  ['input a: So§', 'Sort'],
  ['type A = list of Li§', 'list of Lines Line'],
  ['input a: money in §', 'CHF EUR USD GBP'],
  ['input a: ex§', 'exact text'],
  ['input a: optional Sort\n  label "A"\n  assume §', '"cash" "goods" none'],
  ['record R\n  a: boolean\n    assume §', 'true false'],
  ['require "A" spare.§', 'size'],
  ['table t from "t.csv"\n  | a | -> b |\n  d§', 'decimal dates'],
  ['table t\n  | a | -> b |\n  d§', ''],
])('%j is offered %j', async (marked, labels) => {
  const { suggestions } = await completionAt(at(marked), project, false);
  expect(suggestions.map(({ label }) => label).join(' ')).toBe(labels);
});

test('a template in a block is about its item, and a value in braces replaces only its own word', async () => {
  expect((await completionAt(at(`${EACH}ru§`), project, false)).suggestions[0].snippet).toContain('then line.$');
  expect(await completionAt(at('a -> b = 1\n  because "Of {ca§}"'), project, false)).toMatchObject({
    from: 26,
    to: 28,
  });
});

test.each([
  [
    'then line.pa§id',
    { declaration: 'output line.paid: money in CHF', label: 'Paid out', itemVariable: 'claim.lines[].paid' },
  ],
  ['sum(y.pa§id', { sources: [{ quote: 'We pay 80%.' }], itemVariable: 'claim.lines[].paid' }],
  ['{line.am§ount}', { declaration: 'amount: money in CHF', path: ['claim', 'lines', '`each', 'amount'] }],
  ['| line.ki§nd', { declaration: 'kind: Sort\n  assume "goods"' }],
  ['-> line.ba§nd', { declaration: 'line.band: text' }],
  ['each pa§rt in', { declaration: 'part: Part' }],
  ['where li§ne', { declaration: 'line: Line' }],
  ['> part.li§mit', { itemVariable: 'claim.lines[].parts[].limit' }],
  ['kind: So§rt', { declaration: 'type Sort = one of "cash", "goods"' }],
  ['< ca§p', { declaration: 'cap: number\n  from 2027-01-01: 1000\n  from 2028-01-01: cap_later' }],
  ['rule sm§all', { rule: 'small' }],
])('%j is described', async (marked, description) => {
  const excerpt = at(RULES.replace(marked.replace('§', ''), marked));
  const found = await descriptionAt(excerpt, project, kb);
  expect(found).toMatchObject(description);
  expect(excerpt.text.slice(found.from, found.to)).toBe(/\w*§\w*/.exec(marked)[0].replace('§', ''));
});

const rename = (place, name) => renameInRules(sources, kb, { path: 'a.rules', offset: RULES.indexOf(place) }, name);

test.each(
  'line paid amount kind lines claim day Sort Lines Line cap cap_later size limit band big part parts spare'.split(' '),
)('every `%s` is renamed, wherever it stands', (name) => {
  const word = new RegExp(`\\b${name}\\b`, 'g');
  const { sources: after } = renameInRules(sources, kb, { path: 'a.rules', offset: RULES.search(word) }, 'new name');
  expect(after[0].text).toBe(RULES.replace(word, '`new name`'));
});

test.each([
  ['paid: money', 'amount', /another field/],
  ['line in claim', 'cap', /something else/],
  ['line in claim', 'part', /something else/],
  ['Sort =', 'money', /something else/],
  ['Sort =', 'Part', /a record or a type/],
])('%j cannot be named %j', (place, name, cause) => expect(() => rename(place, name)).toThrow(cause));

test('a concluded field leads to its `output`, from wherever its item is in hand', () => {
  const { uses } = usesAt(sources, 'a.rules', RULES.indexOf('paid for y'));
  expect(definitionsAmong(uses).map(({ text }) => text)).toEqual(['output line.paid: money in CHF']);
});

test('the outline shows what is in a block', () => {
  const inside = outlineOf(sources[0]).filter(({ kind, depth }) => depth || kind === 'for each');
  expect(inside.map(({ name, depth = 0 }) => ' '.repeat(depth) + name)).toEqual([
    'line in claim.lines',
    ' line.paid',
    ' line.paid',
    ' first match',
    '  small',
    ' bands',
    ' line.earlier',
    ' part in line.parts',
    '  part.limit',
    '  part.size > part.limit -> add 1 to line.big',
  ]);
});

test.each([
  ['as it is', RULES],
  ['with wide indentation', RULES.replace(/^ +/gm, (margin) => margin.repeat(3))],
  ['with tabs', RULES.replace(/^ +/gm, (margin) => '\t'.repeat(margin.length / 2))],
  [
    'with odd spacing',
    RULES.replace('* 80%', '*80 %')
      .replaceAll('-01: ', '-01 :')
      .replace(/ +\|/g, ' |')
      .replace(/^ \|/gm, '    |')
      .replace('    source "policy.md" "Later', '  source "policy.md" "Later'),
  ],
])('formatting gives the usual layout to the example %s', (_, text) => {
  expect(formatRules({ path: 'a.rules', text })).toEqual({ text: RULES, errors: [] });
});
