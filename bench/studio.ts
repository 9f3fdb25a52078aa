// How quickly the built studio opens a large project and follows typing in it. Usage: npm run bench:studio
import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { type Browser, chromium, type Page } from '@playwright/test';
import { findBrowser } from '../scripts/lib/browser.js';
import { longTable, manyRules, wideTable } from './large-projects.ts';

const ROUNDS = Number(process.argv[2] ?? 3);

const PROJECTS = [
  {
    name: '10,000 rules',
    files: {
      ...manyRules(10_000),
      'large.cases.yaml': '- name: One\n  facts: { amount_0: -1 }\n  expect: { fee_0: null }\n',
    },
    // The end of a condition halfway down.
    line: 25_422,
    words: ' and amount_1 >= 5 and amount_2 < 90000',
  },
  {
    name: '6,000-row table',
    files: {
      ...longTable(6000),
      'large.cases.yaml': '- name: One\n  facts: { code: 0, region: south, weight: 1 }\n  expect: { cost: 0 }\n',
    },
    line: 3000,
    words: ' # the middle of a very long table, typed',
    cells: ['12345', '678', '90', '4321'],
  },
  {
    name: '100 × 35 table',
    files: {
      ...wideTable(100, 35),
      'large.cases.yaml': '- name: One\n  facts: {}\n  status: { band: undetermined }\n',
    },
    line: 90,
    words: ' # the middle of a very wide table, typed',
    cells: ['abcdefghijklmnopqrst', 'one', 'two', 'three'],
  },
];

const TARGETS = {
  editor: 3000,
  opened: 3000,
  longestTask: 100,
  longestInGrid: 100,
  problem: 500,
  mended: 500,
  wholeCheck: undefined,
  answer: undefined,
};
const TITLES: Record<keyof typeof TARGETS, string> = {
  editor: 'Text shown',
  opened: 'Opened and checked',
  longestTask: 'Longest task while typing',
  longestInGrid: 'The same, in the grid',
  problem: 'A mistake is listed',
  mended: 'A mended mistake goes',
  wholeCheck: 'Everything is checked again',
  answer: 'Try answers again',
};

type Figures = Partial<Record<keyof typeof TARGETS, number>>;

const PAUSES = [100, 600, 1500, 3500];
const LONGEST_TASK = 'Math.max(0, ...tasks)';
const CHECKED = '!document.querySelector(".checking")';
const ANSWERED = 'document.querySelector(\'.explanation[aria-busy="false"]\')';
const HAS_PROBLEM = 'document.querySelector(\'[aria-label="Details"] .count[data-tone="bad"]\')';

/** Notes, on the page's own clock, when each test first holds. Evaluated outside the page's content security policy. */
const watching = (tests: Record<string, string>) => `
  window.seen = {};
  window.watcher?.disconnect();
  window.watcher = new MutationObserver(() => {
    ${Object.entries(tests)
      .map(([name, test]) => `if (!seen.${name} && ${test}) seen.${name} = performance.now();`)
      .join('\n')}
  });
  watcher.observe(document, { subtree: true, childList: true, attributes: true });`;

async function seen(page: Page, name: string): Promise<number> {
  for (let turn = 0; turn < 600; turn++) {
    const at = await page.evaluate<number | undefined>(`seen.${name}`);
    if (at) return at;
    await page.waitForTimeout(100);
  }
  throw new Error(`The studio never got to "${name}".`);
}

/** Types into the last cell, with pauses for the checks that follow each entry. */
async function longestInGrid(page: Page, cells: string[]): Promise<number> {
  await page.getByRole('tab', { name: 'Tables' }).click();
  await page.locator('.table-grid').focus();
  await page.keyboard.press('Control+End');
  await page.waitForTimeout(2000);
  await page.evaluate('tasks.length = 0');
  for (const [at, cell] of cells.entries()) {
    await page.keyboard.press('Control+End');
    await page.keyboard.type(`${cell}\n`, { delay: 90 });
    await page.waitForTimeout(PAUSES[at % 4] ?? 0);
  }
  return page.evaluate<number>(LONGEST_TASK);
}

async function measure(
  browser: Browser,
  address: string,
  { line, words, cells }: (typeof PROJECTS)[number],
): Promise<Figures> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const editor = 'document.querySelector(".view-line")';
  await page.addInitScript(`
    window.tasks = [];
    new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration))).observe({ type: 'longtask' });
    addEventListener('keydown', (event) => { window.pressed = event.timeStamp; }, true);
    ${watching({ editor, opened: `${editor} && ${CHECKED}`, settled: 'document.querySelector(\'[aria-label="View"] .count\')' })}`);
  await page.goto(address);
  const opening = { editor: await seen(page, 'editor'), opened: await seen(page, 'opened') };
  await seen(page, 'settled');
  await page.getByRole('textbox', { name: /^Text of/ }).focus();
  const goTo = async (column: number) => {
    await page.keyboard.press('Control+g');
    await page.keyboard.type(`${line}:${column}\n`);
  };
  await goTo(999);
  await page.waitForTimeout(2000);

  // In bursts, with pauses of several lengths, so that the workers' replies land among the keys.
  await page.evaluate('tasks.length = 0');
  for (const [at, word] of words.split(/(?= )/).entries()) {
    await page.keyboard.type(word, { delay: 90 });
    await page.waitForTimeout(PAUSES[at % 4] ?? 0);
  }
  const afterKey = async (key: string, tests: Record<string, string>) => {
    await page.evaluate(watching(tests));
    await page.keyboard.press(key);
    const times: number[] = [];
    for (const name of Object.keys(tests))
      times.push((await seen(page, name)) - (await page.evaluate<number>('pressed')));
    return times;
  };
  await goTo(3);
  await page.waitForTimeout(6000);
  const [problem = 0] = await afterKey('?', { problem: HAS_PROBLEM });
  await page.waitForTimeout(3000);
  const [mended = 0, wholeCheck = 0, answer = 0] = await afterKey('Backspace', {
    mended: `!${HAS_PROBLEM}`,
    whole: `seen.mended && ${CHECKED}`,
    answer: `seen.mended && ${ANSWERED}`,
  });
  await page.waitForTimeout(5000);
  const longestTask = await page.evaluate<number>(LONGEST_TASK);
  const inGrid = cells && { longestInGrid: await longestInGrid(page, cells) };
  await page.close();
  return { ...opening, ...inGrid, longestTask, problem, mended, wholeCheck, answer };
}

async function run(browser: Browser, project: (typeof PROJECTS)[number]): Promise<Figures> {
  const home = mkdtempSync(join(tmpdir(), 'hornbook-bench-'));
  mkdirSync(join(home, 'large'));
  for (const [path, text] of Object.entries(project.files)) writeFileSync(join(home, 'large', path), text);
  const studio = spawn(process.execPath, ['bin/hornbook.js', 'studio', join(home, 'large'), '--no-open'], {
    env: { ...process.env, HORNBOOK_HOME: home },
  });
  try {
    for await (const address of createInterface(studio.stdout)) return await measure(browser, address, project);
    throw new Error('The studio did not start. Run `npm run build`.');
  } finally {
    studio.kill('SIGKILL');
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  }
}

console.log(
  `${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}. In ms: the median of ${ROUNDS}, and the worst.`,
);
const browser = await chromium.launch({ executablePath: findBrowser() });
for (const project of PROJECTS) {
  const rounds: Figures[] = [];
  for (let round = 0; round < ROUNDS; round++) rounds.push(await run(browser, project));
  console.log(`\n${project.name}`);
  for (const name of Object.keys(TARGETS) as (keyof Figures)[]) {
    const times = rounds
      .flatMap((figures) => figures[name] ?? [])
      .map(Math.round)
      .sort((a, b) => a - b);
    if (times.length === 0) continue;
    const [median = 0, target] = [times[Math.floor(ROUNDS / 2)], TARGETS[name]];
    const verdict = target === undefined ? '' : median < target ? `under ${target}` : `MISSES ${target}`;
    if (verdict.startsWith('MISSES')) process.exitCode = 1;
    // The browser reports only tasks of 50 ms or more.
    const shown = (time = 0) => (name.startsWith('longest') && time === 0 ? '<50' : String(time)).padStart(6);
    console.log(`  ${TITLES[name].padEnd(30)}${shown(median)}${shown(times.at(-1))}  ${verdict}`);
  }
}
await browser.close();
