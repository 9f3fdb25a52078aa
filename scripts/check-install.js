// Installs Hornbook outside the checkout, from `npm pack` and from a git URL, and uses it there as a customer would.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { chromium } from '@playwright/test';
import { ensureBrowser } from './lib/browser.js';
import { envForNpm, root } from './lib/run.js';

const PROGRAM = `import { readFileSync } from 'node:fs';
import { consult } from 'hornbook/consult';
import { load } from 'hornbook/runtime';
const { insight } = await consult(load(readFileSync('kb.json', 'utf8'))).inquire({ kind: 'what-if' });
if (!insight.table.join().includes('open:')) throw new Error('the solver did not answer');
console.log(JSON.stringify(load(readFileSync('kb.json', 'utf8')).decide({ age: 7 }).values));
`;

const TYPED = `import { compile } from 'hornbook';
import { load } from 'hornbook/runtime';
export const missing: readonly string[] = load(compile('').kb?.toJSON()).decide({ age: 7 }).missing;
// @ts-expect-error: the types are real, and not \`any\`
export const state: number = load('').decide({}).state;
`;

/** @param {string} cwd @param {string} program @param {string[]} args */
const run = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, env: envForNpm(), encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

/**
 * @param {string} folder
 * @param {string[]} args
 * @param {(address: string) => Promise<void>} use
 */
async function whileRunning(folder, args, use) {
  const child = spawn(join(folder, 'node_modules/.bin/hornbook'), args, {
    cwd: folder,
    env: { PATH: process.env.PATH, HORNBOOK_HOME: join(folder, 'home') },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(child, 'exit');
  try {
    for await (const address of createInterface(child.stdout)) return await use(address);
    assert.fail(`hornbook ${args[0]} printed no address`);
  } finally {
    child.kill();
    await ended;
  }
}

/** @param {string} folder @param {string} source */
async function check(folder, source) {
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  run(folder, 'npm', 'install', '--no-audit', '--no-fund', '--loglevel=error', source);
  const packages = readdirSync(join(folder, 'node_modules'), { recursive: true, encoding: 'utf8' });
  assert.deepEqual(
    packages.filter((path) => /(^|node_modules\/)@?electron[^/]*$/.test(path)),
    [],
    'Electron was pulled in',
  );

  const hornbook = (/** @type {string[]} */ ...args) => run(folder, 'node_modules/.bin/hornbook', ...args);
  const samples = 'node_modules/hornbook/samples';
  hornbook('export', `${samples}/passengers`, '--out', 'kb.json');
  assert.match(hornbook('import', 'kb.json'), /input age/);
  assert.deepEqual(JSON.parse(hornbook('verify', `${samples}/accident`, '--json')).findings, []);
  writeFileSync(join(folder, 'program.js'), PROGRAM);
  assert.deepEqual(JSON.parse(run(folder, process.execPath, 'program.js')), { passenger: 'child' });
  writeFileSync(join(folder, 'typed.ts'), TYPED);
  run(folder, join(root, 'node_modules/.bin/tsc'), '--noEmit', '--strict', '--module', 'nodenext', 'typed.ts');

  await whileRunning(folder, ['serve', 'kb.json', '--port', '0'], async (address) => {
    const reply = await fetch(`${address}/kbs/passengers/decide`, { method: 'POST', body: '{"facts":{"age":7}}' });
    assert.match(await reply.text(), /"passenger":"child"/);
  });
  await whileRunning(folder, ['studio', '--no-open', '--port', '0'], async (address) => {
    const browser = await chromium.launch({ executablePath: ensureBrowser() });
    try {
      const page = await browser.newPage();
      await page.goto(address);
      await page.getByRole('button', { name: 'Car leasing' }).click();
      await page.getByRole('img', { name: /^\d+ passed$/ }).waitFor();
    } finally {
      await browser.close();
    }
  });
  console.log(`Installed from ${source}, the commands, the service, the studio and the typed library work.`);
}

const work = mkdtempSync(join(tmpdir(), 'hornbook-install-'));
try {
  run(root, 'npm', 'pack', '--loglevel=error', '--pack-destination', work);
  await check(join(work, 'packed'), join(work, readdirSync(work)[0] ?? ''));
  await check(join(work, 'cloned'), `git+${pathToFileURL(root)}`);
} finally {
  rmSync(work, { recursive: true, force: true });
}
