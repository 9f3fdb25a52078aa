import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clausesOf } from '../../src/documents/clauses/clauses.ts';

/** Each clause's text, after the number of its parent. */
const outline = (...lines: string[]) =>
  clausesOf(lines.join('\n')).map(({ parent, text }) => `${parent ?? ''}>${text}`);

test('clauses stand under their headings, marked or not', () => {
  for (const text of [
    '# Hire\n\n## 1. Fees\n\nPay 5.',
    'Hire\n====\n1. Fees\n-------\nPay 5.',
    'Hire\n\n1. Fees\nPay 5.',
  ]) {
    expect(clausesOf(text)).toMatchObject([{ number: 1, headings: ['Hire', '1. Fees'], text: 'Pay 5.' }]);
  }
});

test('a short line that may state a rule is no heading', () => {
  expect(outline('Pay 5.', '', 'No Refunds', '', 'Sign here.')).toHaveLength(3);
});

test('legal numbering nests without indents', () => {
  expect(
    outline(
      '1.1 The hirer must:',
      '(a) keep it:',
      '(i) locked; and',
      '(ii) insured;',
      '(b) return it.',
      '1.2 We charge—',
      '1.2.1 fuel.',
    ),
  ).toEqual([
    '>1.1 The hirer must:',
    '1>(a) keep it:',
    '2>(i) locked; and',
    '2>(ii) insured;',
    '1>(b) return it.',
    '>1.2 We charge—',
    '6>1.2.1 fuel.',
  ]);
});

test('a list nests in one of its own style, and (i) after (h) is a letter', () => {
  expect(outline('1. Pay:', '   1. rent;', '   2. fuel.', '2. Sign.')).toEqual([
    '>1. Pay:',
    '1>1. rent;',
    '1>2. fuel.',
    '>2. Sign.',
  ]);
  expect(outline('(h) rent;', '(i) fuel.')).toEqual(['>(h) rent;', '>(i) fuel.']);
});

test('points without bullets belong to their opening words', () => {
  expect(outline('We do not refund:', '', 'Fines', '', 'Tolls', '', 'The rest is paid.')).toEqual([
    '>We do not refund:',
    '1>Fines',
    '1>Tolls',
    '>The rest is paid.',
  ]);
});

test('wrapped and justified lines are one clause, even before a number', () => {
  const lines = [
    'A deposit  of  200  euros is taken at the  start  of',
    'the hire and  is  kept.  Overtime is then charged at',
    '1.5 times the daily rate, as is laid down in  clause',
    '3.2 of these terms.',
  ];
  expect(outline(...lines)).toEqual([`>${lines.join('\n')}`]);
});

test('a footnote belongs to its clause and does not end the list', () => {
  expect(outline('You must bring:', '- a card[^1]', '', '[^1]: Not a copy.', '', '- a photo')).toEqual([
    '>You must bring:',
    '1>- a card[^1]',
    '2>[^1]: Not a copy.',
    '1>- a photo',
  ]);
});

test.each(['| A | B |\n|---|---|\n| 1 | 2 |', 'Class\tRate\nVan\t65', 'Class    Rate\nVan      65'])(
  '%j is one table',
  (table) => {
    expect(clausesOf(`Rates are:\n${table}\nPay now.`)).toMatchObject([
      {},
      { kind: 'table', parent: 1, text: table },
      {},
    ]);
  },
);

test('a long paragraph is cut at the ends of sentences', () => {
  const clauses = clausesOf('Dr. Lee may claim approx. 2.5 days, e.g. Mondays. '.repeat(100));
  expect(clauses.map(({ parent }) => parent)).toEqual([undefined, 1, 1, 1]);
  for (const { text } of clauses) expect(text).toMatch(/^Dr\..{0,1490}Mondays\.$/);
});

test('a long table is cut between rows', () => {
  const [first, ...rest] = clausesOf(`| Band | Fee |\n|---|---|\n${'| Band A | 10 |\n'.repeat(1000)}`);
  expect(first?.text.length).toBeLessThanOrEqual(3000);
  expect(rest).toHaveLength(5);
  for (const piece of rest)
    expect(piece).toMatchObject({ kind: 'table', parent: 1, text: expect.stringMatching(/^\| B.*10 \|$/s) });
});

const wordsIn = (text: string) => text.match(/[\p{L}\p{N}]+/gu) ?? [];

test('no word is lost, and clauses are exact, ordered slices', () => {
  const start = fc.constantFrom(
    '',
    '',
    '',
    '  ',
    '\t',
    ' '.repeat(12),
    '# ',
    '## ',
    '- ',
    '1. ',
    '1.2 ',
    '(a) ',
    '(i) ',
    '| ',
    '[^1]: ',
    '```',
    '**',
    'Part 2 ',
    '---',
    '===',
  );
  const words = fc.constantFrom(
    '',
    '',
    'Fees',
    'Late Fees',
    'the hirer must pay within the term of',
    'A   B',
    'a\tb',
    '料金。',
    'It is due. '.repeat(150),
  );
  const end = fc.constantFrom('', '', '.', ':', ';', ' |', ' #', '**', ' ');
  const line = fc.tuple(start, fc.oneof(words, words, fc.string()), end, fc.constantFrom('\n', '\n\n', '\r\n', '\f'));
  fc.assert(
    fc.property(fc.array(line, { maxLength: 25, size: 'max' }), (lines) => {
      // A word of its own for each line, so that one kept elsewhere cannot stand in for one lost.
      const text = lines
        .map((parts, at) => parts.join('').replace(/Fees|hirer/, `$&${String.fromCharCode(97 + at)}`))
        .join('');
      const clauses = clausesOf(text);
      const outside: string[] = [];
      let reached = 0;
      for (const [at, clause] of clauses.entries()) {
        expect(clause.number).toBe(at + 1);
        expect(clause.text).toBe(text.slice(clause.start, clause.end));
        expect(reached <= clause.start && clause.start < clause.end && (clause.parent ?? 0) <= at).toBe(true);
        outside.push(text.slice(reached, clause.start));
        reached = clause.end;
      }
      const inHeadings = new Set(clauses.flatMap(({ headings }) => headings.flatMap(wordsIn)));
      expect(wordsIn([...outside, text.slice(reached)].join(' ')).filter((word) => !inHeadings.has(word))).toEqual([]);
    }),
    { seed: 4, numRuns: 500 },
  );
});

// At this size, work that grew with the square of the length would take minutes.
test.each([
  'Title\n\n1. Pay it:\n(a) now.\n',
  'word ',
  'It is. ',
  'x',
  ' ',
  '.',
  ':*',
  '[^',
  '1.',
  '|---|\n',
  '\n',
  'Fees\n\n',
  'a  b\n',
  '# a\n',
])('a hundred pages of %j are cut in one pass', (unit) => {
  expect(clausesOf(`a${unit.repeat(300_000 / unit.length)}b`).length).toBeGreaterThan(0);
});
