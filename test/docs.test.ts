import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compile } from '../src/index.ts';

const pages = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const blocksOf = (language) =>
  pages.flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, 'gs'))].map((match) => [
      page,
      match[1],
    ]),
  );
const node = (args, input) => execFileSync(process.execPath, args, { input, encoding: 'utf8' });

test.each(blocksOf('rules'))('the rules in %s compile without a message', (_, text) => {
  expect(compile(text).diagnostics).toEqual([]);
});

test.each(blocksOf('js'))('the program in %s prints what its comments say', (_, code) => {
  const said = [...code.matchAll(/^console\.log.*\/\/ (.*)$/gm)].map((match) => `${match[1]}\n`);
  expect(node(['--input-type=module'], code).replace(/\p{Cc}\[\d+m/gu, '')).toBe(said.join(''));
});

test.each(blocksOf('console'))('the command in %s prints what is shown', (_, session) => {
  const [, input, args, shown] = /^\$ (?:echo '(.*?)' \| )?npx hornbook (.*?)\n(.*)$/s.exec(session);
  expect(node(['bin/hornbook.js', ...args.split(' ')], input)).toBe(shown);
});
