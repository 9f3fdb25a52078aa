import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileSources } from '../../src/language/compile.ts';
import { formatRules } from '../../src/language/editing/format.ts';
import { PATIENCE, scenarios, search } from '../properties/generators.ts';
import { samples, scrapHeaps, texts } from '../properties/mangling.ts';
import { spell } from '../properties/sketch.ts';

const format = (text: string) => formatRules({ path: 'a.rules', text }).text;

function expectLayout(before: string, after: string) {
  expect(format(before)).toBe(after);
  expect(format(after)).toBe(after);
}

test('words are spaced, and none is replaced', () => {
  expectLayout(
    `input  a :number from - 5 to 5\ndefine f ( p :P,n:number )=-n* - 2-p . x^2
a≥1&¬ b and not(c in['x  y',"#"])→d={ e:max (1,a),\`f  g\`:[ ] },add(1)to t
define at=2025-06-30T22:00:00+02:00+1 hour`,
    `input a: number from -5 to 5\ndefine f(p: P, n: number) = -n * -2 - p.x ^ 2
a ≥ 1 & ¬b and not (c in ['x  y', "#"]) → d = {e: max(1, a), \`f  g\`: []}, add (1) to t
define at = 2025-06-30T22:00:00+02:00 + 1 hour\n`,
  );
});

test('lines are indented by what they belong to, and comments go with them', () => {
  expectLayout(
    `\n\n # Parts  \n record P\n\tx: number#kg\n\t\t\tlabel "X"\n\t# more to come\n\n\n\nfirst match\n rule a\n# why\n       when x\n   and y in [\n  1,\n]\n  then z = 1   \n      # the end\n\n`,
    `# Parts
record P
  x: number #kg
    label "X"
  # more to come

first match
  rule a
    # why
    when x
      and y in [
        1,
      ]
    then z = 1
  # the end\n`,
  );
  expectLayout(' \n\n', '');
});

test('tables are aligned by the width of their letters, rulings and blank cells included', () => {
  expectLayout(
    'table t\n |city|->add fee|\n |:-|--:|\n |"東京","a|b"|1+2|# far\n    # near\n |"e\u0301👍"||\n |-|-1|\n\tabout "x"',
    `table t
  | city          | -> add fee |
  |:--------------|-----------:|
  | "東京", "a|b" | 1 + 2      | # far
    # near
  | "e\u0301👍"         |            |
  | -             | -1         |
  about "x"\n`,
  );
});

test('a statement with a slip stays as it is, and keeps its place among the others', () => {
  const broken = 'rule  a  \n\n\n     when x >\n # so\n  then y=1';
  expectLayout(`input  x:number\n${broken}\nx>1->z=1`, `input x: number\n${broken}\nx > 1 -> z = 1\n`);
  expectLayout('    x>1->z=1\n  x>>1\nx>2->z=1', '  x > 1 -> z = 1\n  x>>1\nx > 2 -> z = 1\n');
  expect(formatRules({ path: 'a.rules', text: 'x>1->z=1\nrule a\nthen  b=1' })).toMatchObject({
    text: 'x > 1 -> z = 1\nrule a\nthen  b=1\n',
    errors: [{ line: 3, code: 'indentation' }],
  });
});

test('a slip that only its spacing gives away is not tidied out of sight', () => {
  expectLayout('a->b=10-20,c=20-10', 'a -> b = 10-20, c = 20 - 10\n');
  expectLayout(
    'a in [18-25]->b=01/02/2024,c=min(a, 0,5),d=[1,2,9-3]\ntable t\n |a|->e|\n |1,5|1/2|',
    'a in [18-25] -> b = 01/02/2024, c = min(a, 0,5), d = [1, 2, 9 - 3]\ntable t\n  | a   | -> e  |\n  | 1,5 | 1 / 2 |\n',
  );
});

test('a layout that would be read differently is refused', () => {
  // With a space after it, `when` would look like a line of the rule above.
  expect(() => format('a -> b = 1\nwhen>1\n  -> c = 1')).toThrow('would change how these rules are read');
});

test('the samples are formatted', () => {
  for (const sample of samples) expect(format(sample)).toBe(sample);
});

const untidy = fc
  .tuple(
    scenarios.map(({ sketch }) => spell(sketch)),
    fc.array(fc.constantFrom('', '', ' ', '\t', ' \u00a0'), { minLength: 1 }),
    fc.array(fc.constantFrom('\n', '\n', ' \r\n', ' # a | "b\n', '\n\n\n', '\n   # c\n'), { minLength: 1 }),
  )
  .map(([text, gaps, ends]) =>
    text
      .replace(
        /(?<=\S) *([-+*=<>,|()[\]]+) */g,
        (_, signs, at) => gaps[at % gaps.length] + signs + gaps[(at + 1) % gaps.length],
      )
      .replace(/\n/g, (_, at) => ends[at % ends.length]),
  );

function meaningOf(text: string) {
  const { outline, diagnostics } = compileSources([{ path: 'a.rules', text }]);
  const rules = JSON.stringify(outline, (key, value) => (key === 'place' || key === 'at' ? undefined : value));
  return { rules, problems: diagnostics.map(({ code }) => code) };
}

test(
  'formatting any text keeps its meaning, its problems and its comments, and a second time changes nothing',
  () => {
    const met = new Set();
    const commentsIn = (text: string) => text.match(/#.*/g)?.map((comment) => comment.replace(/\s/g, ''));
    fc.assert(
      fc.property(fc.oneof(untidy, texts, texts, scrapHeaps), (before) => {
        const { text, errors: slips } = formatRules({ path: 'a.rules', text: before });
        met.add(`${text === before ? 'same' : 'changed'}, ${slips.length > 0 ? 'slips' : 'sound'}`);
        expect(meaningOf(text)).toEqual(meaningOf(before));
        expect(commentsIn(text)).toEqual(commentsIn(before));
        expect(format(text)).toBe(text);
      }),
      search(80),
    );
    expect([...met]).toEqual(expect.arrayContaining(['changed, sound', 'changed, slips']));
  },
  PATIENCE,
);
