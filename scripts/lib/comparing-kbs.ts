// Seeded rules that only compare facts with constants, but do so through chains, tables, defaults and overrides.
import fc from 'fast-check';

const INPUTS = `input p: boolean
input q: boolean
input x: number
input n: whole number from 0 to 6
input colour: one of "red", "green", "blue"
input tag: text`;

const pick = fc.constantFrom;
const few = <Item>(item: fc.Arbitrary<Item>, maxLength: number) => fc.array(item, { minLength: 1, maxLength });
const words = (...parts: (string | fc.Arbitrary<string>)[]) =>
  fc.tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part))).map((all) => all.join(' '));

const NUMBER = pick('-1', '0', '2', '2.5', '4');
const TEXT = pick('"red"', '"blue"');
const TAG = pick('"gold"', '"Gold plus"', '"old"', '"é"');
const SIGN = pick('<', '<=', '>', '>=', '=', '!=');
const VALUES = { band: pick('0', '2', '4'), shade: TEXT, ok: pick('true', 'false'), fee: NUMBER };

function testOver(earlier: string[], depth = 2): fc.Arbitrary<string> {
  const number = pick('x', 'n', ...earlier.filter((name) => name === 'band'));
  const text = pick('colour', ...earlier.filter((name) => name === 'shade'));
  const listOf = (item: fc.Arbitrary<string>) => few(item, 3).map((items) => `[${items.join(', ')}]`);
  const leaf = fc.oneof(
    pick('p', 'q', ...earlier.filter((name) => name === 'ok')),
    words(number, SIGN, NUMBER),
    words(NUMBER, SIGN, number),
    words(number, 'between', pick('0 and 2.5', '2 and 4')),
    words(number, pick('in', 'not in'), listOf(NUMBER)),
    words(text, pick('=', '!='), TEXT),
    words('tag', pick('=', '!='), TAG),
    words('tag', pick('in', 'not in'), listOf(TAG)),
  );
  if (depth === 0) return leaf;
  const inner = testOver(earlier, depth - 1);
  return fc.oneof(leaf, words('(', inner, pick('and', 'or'), inner, ')'), words('not (', inner, ')'));
}

function statementsFor(name: keyof typeof VALUES, earlier: string[]): fc.Arbitrary<string> {
  const [test, value] = [testOver(earlier), VALUES[name]];
  const rules = few(words('when', test, `then ${name} =`, value), 3).map((bodies) =>
    bodies.map((body, at) => `rule ${name}_${at} ${body}`),
  );
  const row = words('|', fc.oneof(pick('-'), words(SIGN, NUMBER)), '|', fc.oneof(pick('-'), TEXT), '|', value, '|');
  const table = fc
    .tuple(pick('', ' first match', ' first match'), pick('x', 'n'), few(row, 4))
    .map(([order, column, rows]) => [`table ${name}_table${order}`, `| ${column} | colour | -> ${name} |`, ...rows]);
  const ruled = fc.oneof(
    rules.map((all) => all.join('\n')),
    rules.map((all) => all.map((rule, at) => (at > 0 ? `${rule}\n  overrides ${name}_${at - 1}` : rule)).join('\n')),
    rules.map((all) => ['first match', ...all].join('\n  ')),
    table.map((lines) => lines.join('\n  ')),
  );
  const fallback = words(`\ndefault ${name} =`, value);
  return fc.oneof(
    { arbitrary: words(ruled, fc.oneof(fallback, fallback, pick(''))), weight: 4 },
    words(`define ${name} = if`, test, 'then', value, 'else', value),
  );
}

const NAMES = ['band', 'shade', 'ok', 'fee'] as const;
const OUTPUTS = 'output shade: text\noutput ok: boolean\noutput fee: number\noutput points: number';

export const comparingRules: fc.Arbitrary<string> = fc
  .tuple(
    ...NAMES.map((name, at) => statementsFor(name, NAMES.slice(0, at))),
    few(words(testOver([...NAMES], 1), '-> add', NUMBER, 'to points'), 2).map((lines) => lines.join('\n')),
  )
  .map((statements) => `${[INPUTS, OUTPUTS, ...statements].join('\n')}\n`);

/** Facts with numbers at, near and between the constants above, and texts that contain one another. */
export const completeFacts = fc.record(
  {
    p: fc.boolean(),
    q: fc.boolean(),
    x: pick(-7, -1, -0.5, 0, 1, 2, 2.25, 2.5, 3, 4, 4.01),
    n: fc.nat(6),
    colour: pick('red', 'green', 'blue'),
    tag: pick('gold', 'GOLD', 'Gold plus', 'old', 'é', 'É', 'plus', 'other'),
  },
  { noNullPrototype: true },
);
