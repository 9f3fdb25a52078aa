import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cp, mkdtemp, readFile, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { _electron, type ElectronApplication, expect, type Page, test } from '@playwright/test';
import { electronBinary, hasDisplay } from '../../main/desktop/binary.ts';
import type { Command } from '../../main/protocol/api.ts';
import { packageFolder } from '../../src/disk/package-folder.ts';
import { load } from '../../src/runtime.ts';

const binary = electronBinary() ?? '';
const obstacle = !binary
  ? "Electron's binary is not installed (`npx install-electron` gets it)"
  : !hasDisplay() && 'there is no display (`xvfb-run npm test` supplies one)';

// Chromium refuses to start as root with its sandbox on.
const switches = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

let home: string;
let app: ElectronApplication | undefined;

test.beforeAll(() => {
  if (!obstacle) return;
  if (process.env.HORNBOOK_REQUIRE_DESKTOP) throw new Error(`The desktop app must be tested here, but ${obstacle}.`);
  console.warn(`\n${'!'.repeat(100)}\nTHE DESKTOP APP WAS NOT TESTED: ${obstacle}.\n${'!'.repeat(100)}\n`);
  test.skip(true, obstacle);
});

test.beforeEach(async () => {
  home = await realpath(await mkdtemp(join(tmpdir(), 'hornbook-')));
  await cp(join(packageFolder(), 'samples'), home, { recursive: true });
});

test.afterEach(async () => {
  // Destroyed first, so that unsaved text raises no dialog.
  await app?.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]?.destroy()).catch(() => undefined);
  await app?.close().catch(() => undefined);
  await rm(home, { recursive: true, force: true, maxRetries: 10 });
});

const environment = () => ({ ...(process.env as Record<string, string>), HORNBOOK_HOME: home });

async function launch(project: string) {
  const args = [...switches, packageFolder(), join(home, project)];
  const shell = await _electron.launch({ executablePath: binary, args, env: environment() });
  app = shell;
  const page = await shell.firstWindow();
  await expect(page.locator('.view-lines')).toContainText(project);
  const choose = (command: Command) =>
    shell.evaluate(({ Menu }, id) => void Menu.getApplicationMenu()?.getMenuItemById(id)?.click(), command);
  return { shell, page, choose };
}

async function typeComment(page: Page): Promise<void> {
  await page.locator('.view-lines').click();
  await page.keyboard.press('End');
  await page.keyboard.type(' # checked');
  await expect(page.locator('.view-lines')).toContainText('checked');
}

test('the window runs on the private scheme, without Node, and stays there', async () => {
  const { shell, page } = await launch('passengers');
  expect(await page.evaluate(() => ['require', 'process'].filter((name) => name in window))).toEqual([]);
  expect(await page.evaluate(() => window.open('hornbook://studio/') === null)).toBe(true);
  expect(page.url()).toBe('hornbook://studio/');
  expect(shell.windows()).toHaveLength(1);
});

test('the menu saves an edit and exports rules that decide', async () => {
  const { shell, page, choose } = await launch('passengers');
  await typeComment(page);
  await choose('save');
  await expect.poll(() => readFile(join(home, 'passengers/passengers.rules'), 'utf8')).toContain('# checked');

  const exported = join(home, 'kb.json');
  await shell.evaluate(({ dialog }, filePath) => {
    dialog.showSaveDialog = async () => ({ canceled: false, filePath });
  }, exported);
  await choose('export');
  await page.getByRole('dialog').getByRole('button', { name: 'Export', exact: true }).click();
  await expect(async () => {
    expect(load(await readFile(exported, 'utf8')).decide({ age: 7 }).values).toEqual({ passenger: 'child' });
  }).toPass();
});

test('a second launch hands its project to the first', async () => {
  const { shell, page } = await launch('passengers');
  const args = [...switches, packageFolder(), join(home, 'leasing')];
  const [code] = await once(spawn(binary, args, { env: environment(), stdio: 'ignore' }), 'exit');
  expect(code).toBe(0);
  await expect(page.locator('.view-lines')).toContainText('leasing');
  expect(shell.windows()).toHaveLength(1);
});

test('closing with unsaved work asks first', async () => {
  const { shell, page } = await launch('passengers');
  await typeComment(page);
  // With no listener, Playwright would answer for the shell.
  page.on('dialog', () => undefined);
  const question = await shell.evaluate(
    ({ BrowserWindow, dialog }) =>
      new Promise((asked) => {
        dialog.showMessageBoxSync = (...args: unknown[]) => {
          asked(JSON.stringify(args.at(-1)));
          return 0;
        };
        BrowserWindow.getAllWindows()[0]?.close();
      }),
  );
  expect(question).toContain('not saved');
  expect(await shell.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().length)).toBe(1);
});
