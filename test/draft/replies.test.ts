import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readChatReply } from '../../src/draft/replies/read-reply.ts';
import { HornbookError } from '../../src/kb/errors.ts';
import { draftProject } from './support.ts';
import { ACCOUNTS, ADULT, CHILD, chat, firstReply, structured, VARIABLES } from './texts.ts';

const REPLY = firstReply({ cases: [{ name: 'a', clauses: [2], facts: { age: 3 }, expect: { fee: 0 } }] });

test.each([
  [
    'chatter and a fence',
    `Sure! Here is the draft.\n\n\`\`\`text\n${REPLY}\n\`\`\`\n\nIf age < 12 looks wrong, say so.`,
  ],
  ['a fence in each part', REPLY.replace(/^(===.*)$/gm, '```\n**$1**\n```rules').slice(4)],
  ['Windows line ends and a mark', `\ufeff${REPLY.replaceAll('\n', '\r\n')}`],
  ['lost indentation', REPLY.replace(/^ +/gm, '')],
  ['more indentation', REPLY.replace(/^/gm, '    ')],
  ['no-break spaces', REPLY.replaceAll(' ', '\u00a0')],
  ['a terminal’s colours', REPLY.replace(/^.+$/gm, '\u001b[32m$&\u001b[0m')],
  ['blank lines', REPLY.replaceAll('\n', '\n\n')],
  ['thinking aloud', `<think>\n=== RULES ===\nrule no\n  then x = 1\n</think>\n${REPLY}`],
  ['prose between the rules', REPLY.replace('default fee', 'The next one covers all the others:\ndefault fee')],
  ['accounts as a list', REPLY.replace(/^(\d) (\w+):/gm, '- Clause $1: **$2** —')],
  ['cases laid out as a list', REPLY.replace(/^\{"name.*/m, (line) => JSON.stringify([JSON.parse(line)], null, 2))],
])('a reply reads the same with %s', (_, text) => {
  expect(readChatReply(text)).toEqual(readChatReply(REPLY));
  expect(readChatReply(text).statements).toEqual([...VARIABLES, CHILD, ADULT]);
});

test('bare rules in a fence, and a provider’s JSON, are read too', () => {
  const all = [...VARIABLES, CHILD, ADULT];
  expect(readChatReply(`Clause 2 -> one rule\n\`\`\`\n${all.join('\n')}\n\`\`\`\nDone.`).statements).toEqual(all);
  const json = structured({ variables: VARIABLES, rules: [CHILD, ADULT], clauses: ACCOUNTS });
  expect(readChatReply(`\`\`\`json\n${json}\n\`\`\``)).toEqual(readChatReply(firstReply()));
});

test('a garbled statement is kept to be seen failing, and a garbled case is counted', async () => {
  const it = draftProject();
  const { notes } = await it.reply(
    REPLY.replace(CHILD, 'IF age < 12 THEN fee = 0').replace('{"name"', '{"name": {\n{"name"'),
  );
  expect(it.review().entries.filter(({ failing }) => failing)).toMatchObject([{ text: 'IF age < 12 THEN fee = 0' }]);
  expect([notes, it.draft.cases.length]).toEqual([['1 example case in the reply could not be read.'], 1]);
});

test('a citation is made to name the policy', async () => {
  const it = draftProject();
  await it.reply(firstReply({ rules: [CHILD.replace('"policy.md" ', ''), ADULT.replace('policy.md', 'Clause 3')] }));
  expect([it.entry('child').text, it.entry('fee').text]).toEqual([CHILD, ADULT]);
});

test('the statement in which a reply breaks off fails, though it compiles', async () => {
  const it = draftProject();
  const { notes } = await it.reply(REPLY.slice(0, REPLY.indexOf('default fee')));
  expect(notes[0]).toContain('cut off');
  expect(it.codes('child')).toEqual(['cut-off']);
  await it.reply(chat({ rules: [CHILD, ADULT], clauses: ACCOUNTS }));
  expect(it.statuses()).toEqual(['needs-none', 'has-rules', 'has-rules', 'ambiguous']);
});

test('a refusal, an empty reply and the prompt itself are refused, and change nothing', async () => {
  const it = draftProject();
  const { draft } = it;
  await expect(it.reply('I am sorry, but I cannot help with that.')).rejects.toThrow(
    'there are no rules in this reply',
  );
  await expect(it.reply(chat({}))).rejects.toThrow('accounts for no clause');
  await expect(it.reply(it.prompt())).rejects.toThrow('this is the prompt, not the reply');
  expect(it.draft).toBe(draft);
});

test('a mangled reply is taken or refused, and never throws anything else', async () => {
  const cut = fc.tuple(
    fc.nat(REPLY.length),
    fc.nat(30),
    fc.constantFrom('', '"', '\n', '`', '{', '|', '#', 'source ', '\\'),
  );
  const mangled = fc
    .array(cut, { maxLength: 5 })
    .map((cuts) => cuts.reduce((text, [at, length, put]) => text.slice(0, at) + put + text.slice(at + length), REPLY));
  await fc.assert(
    fc.asyncProperty(mangled, async (text) => {
      const it = draftProject();
      await it.reply(text).catch((error) => expect(error).toBeInstanceOf(HornbookError));
      await it.acceptAll();
      expect(it.review().clauses).toHaveLength(4);
    }),
    { seed: 4, numRuns: 250 },
  );
});

test('what follows the END line is a fresh start or a correction, and is never lost unsaid', () => {
  const all = [...VARIABLES, CHILD, ADULT];
  const nine = ADULT.replace('= 8', '= 9');
  for (const [text, statements] of [
    [`${chat({ rules: ['rule no\n  then x = 1'] })}\nSorry, let me redo that.\n${REPLY}`, all],
    [`${REPLY}\nA correction:\n${chat({ rules: [nine] })}`, all.with(3, nine)],
    [`${firstReply({ rules: [CHILD] })}\n\`\`\`\nI forgot one:\n\`\`\`\n${ADULT}\n\`\`\``, all],
  ])
    expect(readChatReply(text)).toMatchObject({ statements, notes: [expect.stringContaining('after its END line')] });
});

test('a correction keeps its cases, and what is said of those that cannot be read', () => {
  const added = { name: 'b', clauses: [3], facts: { age: 30 }, expect: { fee: 8 } };
  const { cases, notes } = readChatReply(`${REPLY}\n${chat({ cases: [added, { name: 'no facts' }] })}`);
  expect(cases.map(({ name }) => name)).toEqual(['a', 'b']);
  expect(notes).toContain('1 example case in the reply could not be read.');
});

test.each(['AND not member', 'unless member', '+ surcharge'])(
  'a stray last line, `%s`, stays with its rule',
  (line) => {
    expect(readChatReply(chat({ rules: [`${CHILD}\n${line}`] })).statements).toEqual([`${CHILD}\n  ${line}`]);
  },
);

test.each(['4 ambiguous:\nHow large?', '4 rules: x; ambiguous: How large?', '4 ambiguous: How large?\n4 rules: x'])(
  'the question in %j reaches the expert',
  async (account) => {
    const it = draftProject();
    await it.reply(firstReply({ clauses: [account] }));
    expect(it.review().clauses[3]).toMatchObject({ status: 'ambiguous', note: 'How large?' });
  },
);
