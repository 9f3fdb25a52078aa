// Runs the manual's examples. A block with a title is a file, a `console` block is commands with what they print,
// and a `js` block is a program whose comments say what it prints.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { compile } from '../src/index.ts';
import { folderWith } from './cli/hornbook.ts';

const TUTORIAL = 'docs/guide/tutorial.md';
/** This page goes on with the tutorial's project. */
const PIPELINE = 'docs/integration/ci.md';

const pages = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync('docs', { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name.replaceAll('\\', '/')}`),
];
const textOf = (page) => readFileSync(page, 'utf8');
const blocksIn = (page) =>
  [...textOf(page).matchAll(/```(\w+)(?: title="(.*?)")?(?: from="(.*?)")?\n(.*?)```/gs)].map(
    ([, language, path, from, text]) => ({ language, path, from, text }),
  );

/** A project in which Hornbook is installed and the samples are copied, as the page on installing leaves it. */
function newProject() {
  const project = folderWith({ 'pool/policy.md': '', 'node_modules/.keep': '' });
  symlinkSync(resolve('.'), join(project.folder, 'node_modules/hornbook'), 'junction');
  cpSync('samples', join(project.folder, 'samples'), { recursive: true });
  return project;
}

function runProgram(code, { folder }) {
  const said = [...code.matchAll(/^ *console\.log.*\/\/ (.*)$/gm)].map((match) => `${match[1]}\n`);
  expect(said).not.toEqual([]);
  const { stdout } = spawnSync(process.execPath, ['--input-type=module'], {
    input: code,
    cwd: folder,
    encoding: 'utf8',
  });
  expect(stdout.replace(/\p{Cc}\[\d+m/gu, '')).toBe(said.join(''));
}

function runCommand(session, { hornbook, read }) {
  const [, file, input, command, shown] = /^\$ (?:cat (.*?)|(?:echo '(.*?)' \| )?npx hornbook (.*?))\n(.*)$/s.exec(
    session,
  );
  if (file) return expect(read(file).replace(/^\uFEFF|\r/g, '')).toBe(shown);
  const words = Array.from(command.matchAll(/"(.*?)"|\S+/g), ([word, quoted]) => quoted ?? word);
  const { status, stdout, stderr } = hornbook(words, input);
  expect(stdout).toBe(shown);
  // A command that could not run prints nothing either.
  if (shown === '' && !command.includes('--each')) expect(status, stderr).toBe(0);
}

function follow(blocks, project) {
  for (const { language, path, from, text } of blocks) {
    if (path) writeFileSync(join(project.folder, path), (from ? project.read(path).split(from)[0] : '') + text);
    else if (language === 'js') runProgram(text, project);
    else if (language === 'console') for (const session of text.split(/^(?=\$ )/m)) runCommand(session, project);
  }
}

test.each(
  pages.flatMap((page) =>
    blocksIn(page)
      .filter(({ language, path }) => language === 'rules' && !path)
      .map(({ text }) => [page, text]),
  ),
)('the rules in %s compile without a message', (_, text) => {
  expect(compile(text).diagnostics).toEqual([]);
});

test.each(pages.filter((page) => page !== PIPELINE && /```(js|console)\n/.test(textOf(page))))(
  'the programs and commands in %s print what is shown',
  (page) => follow(blocksIn(page), newProject()),
);

test('the tutorial works from top to bottom, and so does the pipeline that checks its project', () => {
  const project = newProject();
  const blocks = blocksIn(TUTORIAL);
  const findings = blocks.findIndex(({ language }) => language === 'text');
  follow(blocks.slice(0, findings), project);
  expect(project.hornbook('check pool').stdout).toBe('No problems in 3 rules.\n');
  const found = JSON.parse(project.hornbook('verify pool --json').stdout).findings;
  expect(found.map(({ message }) => `${message}\n`).join('')).toBe(blocks[findings].text);
  follow([...blocks.slice(findings), ...blocksIn(PIPELINE)], project);
  expect(project.read('pool.json')).toContain('member_rate');
});

test.each([...textOf('docs/reference/language.md').matchAll(/`([^`]+)` gives `([^`]+)`/g)].map(([, ...pair]) => pair))(
  '%s gives %s, as the language reference says',
  (expression, value) => {
    expect(compile(`define same = (${expression}) = ${value}`).kb.decide({}).values).toEqual({ same: true });
  },
);

test('the reference names every command and flag', () => {
  const { hornbook } = folderWith({});
  const page = textOf('docs/reference/command-line.md');
  const commands = hornbook('--help').stdout.match(/(?<=^ {2})(?!help)[a-z]+/gm);
  const flags = commands.flatMap((command) => hornbook(`${command} --help`).stdout.match(/(?<=^ {2})--[a-z-]+/gm));
  expect(commands.filter((command) => !new RegExp(`^#.*\`${command} `, 'm').test(page))).toEqual([]);
  expect(flags.filter((flag) => !new RegExp(`${flag}[ \`]`).test(page))).toEqual([]);
});

test.each(pages.filter((page) => page.startsWith('docs/guide/')))('%s shows no command line', (page) => {
  const commandLine = /```(sh|console|js|json|yaml)\b|\b(npx|npm|hornbook) [a-z]+|(?<![\w-])--[a-z]+/g;
  expect(textOf(page).match(commandLine)).toBeNull();
});

test.each([...pages, 'NOTICES.md', 'CHANGELOG.md'])('the links in %s lead somewhere', (page) => {
  const anchorsIn = (path) =>
    textOf(path)
      .match(/^#+ .*/gm)
      .map((heading) =>
        heading
          .replace(/^#+ |[^\w\s-]/g, '')
          .toLowerCase()
          .replaceAll(' ', '-'),
      );
  const broken = [...textOf(page).matchAll(/\]\((?!https:)([^#)]*)(?:#([^)]*))?\)/g)].filter(([, file, anchor]) => {
    const path = file ? join(dirname(page), file) : page;
    return !existsSync(path) || (anchor && !anchorsIn(path).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test('the example of a table in a sheet compiles without a message', () => {
  const files = blocksIn('docs/guide/tables.md').filter(({ path }) => path);
  const { kb, diagnostics } = compile(files);
  expect([diagnostics, kb.decide({ postcode: '0872' }).values]).toEqual([[], { excess: 100 }]);
});
