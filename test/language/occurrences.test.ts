import { expect, test } from 'vitest';
import { occurrencesIn, sameReferent } from '../../src/language/editing/occurrences.ts';

/** Holds that the names marked with `§` are all the occurrences of one meaning, and gives their roles. */
function marked(...texts: string[]) {
  const sources = texts.map((text, at) => ({ path: `${at}.rules`, text: text.replaceAll('§', '') }));
  const marks = texts.flatMap((text, file) =>
    [...text.matchAll(/§/g)].map(({ index }, before) => `${file}.rules:${index - before}`),
  );
  const all = occurrencesIn(sources);
  const first = all.find(({ path, from }) => `${path}:${from}` === marks[0]);
  const same = all.filter(({ meaning }) => first && sameReferent(meaning, first.meaning));
  expect(same.map(({ path, from }) => `${path}:${from}`)).toEqual(marks);
  return { ...first?.meaning, roles: same.map(({ role }) => role).join(' ') };
}

test('a variable is found across files, but not in texts, comments, fields or a loop that hides it', () => {
  const found = marked(
    'output §fee: number\n  label "fee" # fee\ndefault §fee = 1',
    'rule fee\n  when p.fee > sum(fee for fee in [§fee])\n  then add 2 to §`fee`',
  );
  expect(found).toEqual({ kind: 'variable', name: 'fee', roles: 'declares concludes reads concludes' });
});

test('headings count once, even over a column that is blank', () => {
  const table =
    'table t\n  | §a + 1 | b | -> §a | -> add to §a |\n  |---|---|---|---|\n  | - | > §a | - | §a |\n  | | | | |';
  expect(marked(table).roles).toBe('reads concludes concludes reads reads');
});

test('a word of the language is a name only where it stands for one', () => {
  marked('input §source: text\n§source = "web" -> ok = true\n  source "a.md" "b"');
  marked('input §days: number\ndefine due = today + §days days');
  marked('§table is none\n  -> a = §table\n§table > 1 -> b = count([1])');
  marked('input §count: number\ndefine n = count([§count])');
});

test('rules and tables are named after `overrides`, wherever the clause stands', () => {
  const text =
    'table §t\n  | a | -> b |\n  | 1 | t |\n  overrides §t\nfirst match\n  a = 1 -> b = 2\n    overrides r, §t';
  expect(marked(text)).toMatchObject({ kind: 'rule', roles: 'declares reads reads' });
});

test('a function of the rules hides a built-in one, and its parameters are its own', () => {
  marked('define a = §max(1)', 'define §max(n: number) = n\ndefine max = 2');
  marked('define f(§n: number) = §n + sum(n for n in [§n])\ndefine g(n: number) = n\ndefine h = n');
  marked('define a = [§x for §x in x where §x > 1]\ndefine b = [x for x in a]');
});

test('a field belongs to its record, through lists, functions, conclusions and written-out records', () => {
  const found = marked(`define best = first([p for p in parcels where p.§weight > 1])
record Parcel
  §weight: number
record Person
  weight: number
input parcels: list of Parcel
input sender: optional Person
output spare: Parcel
define heavy(p: Parcel) = p.§weight > sender.weight
define a = heavy({§weight: best.§weight}) and sender = {weight: 1}
define unrelated = {weight: 2}.weight
table t
  | best | -> spare |
  | {§weight: 3} | if a then {§weight: 1} else none |`);
  expect(found).toMatchObject({ kind: 'field', owner: 'Parcel' });
  marked('record §P\n  a: number\ninput P: list of optional §P\ndefine f(p: §P) = P');
});

test('the fields of records without a name are told apart', () => {
  marked('a.§n > 1 and b.n > 1 -> c = a\ndefine d = c.§n');
});

test('offsets are into the text as given, and a slip costs only its own piece', () => {
  marked('\uFEFFinput §é: number\r\n\r\né > > 1 -> a = 1\r\n§e\u0301 > 1 -> a = §é\r\n');
});
