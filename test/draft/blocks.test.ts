import { expect, test } from 'vitest';
import { accept, neededBy, reject } from '../../src/draft/actions/accept-reject.ts';
import { statementsInReply } from '../../src/draft/replies/reply-statements.ts';
import { compile } from '../../src/index.ts';
import { draftProject } from './support.ts';
import { chat } from './texts.ts';

const POLICY = `Each bag costs 20.

A bag over 23 kg costs 50 more.

The heaviest bag is free.

From 1 July 2026 there is a levy of 5.
`;

const VARIABLES = 'record Bag\n  weight: number\ninput bags: list of Bag\ninput day: date\noutput total: number';
const quote = (words: string) => `source "policy.md" "${words}"`;
const HEADING = 'for each bag in bags order by bag.weight descending';
const BASE = `  rule base\n    when position(bag) > 1\n    then add 20 to bag.fee\n    ${quote('Each bag costs 20.')}\n    ${quote('The heaviest bag is free.')}`;
const heavy = (fee = 50) =>
  `  rule heavy\n    when bag.weight > 23\n    then add ${fee} to bag.fee\n    ${quote('A bag over 23 kg costs 50 more.')}`;
const TOTAL = `define total = sum(bag.fee for bag in bags) + levy\n  ${quote('Each bag costs 20.')}`;
const LEVY = `define levy = 0\n  from 2026-07-01: 5\n    ${quote('From 1 July 2026 there is a levy of 5.')}`;
const BLOCK = [HEADING, '  output bag.fee: number', BASE, heavy()].join('\n');

async function drafted(rules = [BLOCK, LEVY, TOTAL]) {
  const it = draftProject({ policy: POLICY, rules: 'knowledge base pool "Kept title"\n' });
  await it.reply(chat({ variables: ['knowledge base other\n  as of day', VARIABLES], rules }));
  return it;
}

const totalOf = (rules: string) =>
  compile(rules).kb.decide({ day: '2026-07-01', bags: [{ weight: 10 }, { weight: 30 }] }).values.total;

test('each statement of a block is proposed, read back and quoted by itself', async () => {
  const it = await drafted();
  expect(it.entry('heavy')).toMatchObject({ text: `${HEADING}\n${heavy()}`, clauses: [2], problems: [] });
  expect(it.entry('heavy').readBack).toEqual([
    expect.stringMatching(/^For each bag in Bags/),
    expect.stringContaining('23'),
  ]);
  expect(it.entry('levy').problems).toEqual([]);
  expect(it.statuses()).toEqual(['has-rules', 'has-rules', 'has-rules', 'has-rules']);
});

test('the statements of one block share its order, so none is warned that the order is unused', async () => {
  const { entries } = (await drafted()).review();
  expect(entries.flatMap(({ problems }) => problems)).toEqual([]);
});

test('accepted statements come together in one block, and the project keeps its name and title', async () => {
  const it = await drafted();
  await it.acceptAll();
  expect(it.rules).toMatch(/^knowledge base pool "Kept title"\n {2}as of day\n/);
  expect(it.rules.match(/for each/g)).toHaveLength(1);
  expect(totalOf(it.rules)).toBe(75);
  expect(it.review().entries.filter(({ state }) => state !== 'accepted')).toEqual([]);
});

test('one statement brings what it needs, and later ones join its block', async () => {
  const it = await drafted();
  const take = async (name: string) => {
    const { entries } = it.review();
    const chosen = entries.filter((entry) => entry.name === name);
    const needed = neededBy(chosen, entries, it.store.read().sources);
    await it.apply(
      accept(
        it.store.read(),
        entries.filter((entry) => [...chosen, ...needed].includes(entry)),
      ),
    );
    expect(compile(it.rules).kb, it.rules).toBeDefined();
    return needed.map((entry) => entry.name).sort();
  };
  expect(await take('heavy')).toEqual(['Bag', 'bag.fee', 'bags']);
  expect(await take('base')).toEqual([]);
  expect(await take('levy')).toEqual(['day', 'pool']);
  expect(it.rules.match(/for each/g)).toHaveLength(1);
});

test('taking out the last statement of a block takes out its heading', async () => {
  const it = await drafted([`${HEADING}\n${BASE}\n${heavy()}`, LEVY]);
  await it.acceptAll();
  await it.apply(reject(it.store.read(), it.entry('base')));
  expect(it.rules).toContain(`${HEADING}\n${heavy()}`);
  await it.apply(reject(it.store.read(), it.entry('heavy')));
  expect(it.rules).not.toContain('for each');
  expect(compile(it.rules).kb).toBeDefined();
});

test.each([
  [HEADING, 1],
  ['for each bag in bags where bag.weight > 0', 2],
])(
  'a change to the policy outdates one rule, and its redraft under `%s` replaces only that',
  async (heading, blocks) => {
    const it = await drafted();
    await it.acceptAll();
    await it.revise(POLICY.replace('50 more', '60 more'));
    expect([it.entry('heavy').failing, it.entry('base').failing]).toEqual([true, false]);
    await it.reply(chat({ rules: [`${heading}\n${heavy(60).replace('50 more', '60 more')}`] }));
    await it.acceptAll();
    expect(it.rules.match(/for each/g)).toHaveLength(blocks);
    expect(totalOf(it.rules)).toBe(85);
  },
);

test('a mistake in a block fails its own statement alone, at its own line', async () => {
  const it = await drafted([BLOCK.replace('bag.weight > 23', 'bag.wieght > 23'), LEVY, TOTAL]);
  expect(it.review().entries.filter(({ failing }) => failing)).toMatchObject([
    { name: 'heavy', problems: [{ line: 3 }] },
  ]);
  expect(it.prompt()).toContain('error in `rule heavy`, at `when bag.wieght > 23`');
});

test('a block that has lost its indentation gets it back', () => {
  const text = [BLOCK, LEVY, TOTAL].join('\n');
  const firstLines = (reply: string) => statementsInReply(reply).map((each) => each.replace(/^ +/gm, ''));
  expect(firstLines(text.replace(/^ +/gm, ''))).toEqual(firstLines(text));
});

test.each([
  ['nested `if`s', 'if day > today then 5 else if count(bags) > 0 then 0 else if today = day then 5 else 0', '3 `if`s'],
  ['a long calculation', new Array(15).fill('count(bags)').join(' + '), '44 names'],
])('%s draw a warning, which asks for a repair', async (_, value, size) => {
  const it = await drafted([
    BLOCK,
    `define levy = ${value}\n  ${quote('From 1 July 2026 there is a levy of 5.')}`,
    TOTAL,
  ]);
  expect(it.entry('levy').problems).toMatchObject([
    { severity: 'warning', code: 'too-long', message: expect.stringContaining(size) },
  ]);
  expect(it.prompt()).toContain('too long to check');
});
