import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

const LABEL = '**Cabin** <img src=x> [booked](https://example.com)';
const PROJECT = {
  'a.rules': `input class: one of "economy", "business"
  label "${LABEL}"
input bag_count: whole number
output fee: number

rule basic "The basic fee"
  when class = "economy"
  then fee = 30 * bag_count
  source "policy.md" "Each bag costs 30."
`,
  'b.rules': 'default fee = 0\n',
  'policy.md': '# Bags\n\nEach bag costs 30.\n',
};

async function expectAccessible(page: Page, part: string): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).include(part).analyze();
  expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([]);
}

test('a rule is written from suggestions, Enter swaps no word, and formatting is one step', async ({
  page,
  studio,
}) => {
  const screen = screenOf(page);
  const { keyboard } = page;
  const folder = await studio.writeProject({ ...PROJECT, '0.rules': '' });
  await studio.open(folder);
  await expect(screen.field('Bag count')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Outline' })).toContainText('Nothing is in this file yet');
  const first = page.locator('.suggest-widget.visible .monaco-list-row').first();
  async function take(typed: string, suggestion: string, ...keys: string[]) {
    await keyboard.type(typed);
    await expect(first).toContainText(suggestion);
    for (const key of keys) await keyboard.press(key);
  }
  async function saved(): Promise<string> {
    await keyboard.press('ControlOrMeta+s');
    await expect(screen.saving).toHaveText('Saved');
    return readFile(join(folder, '0.rules'), 'utf8');
  }

  await screen.focusEditor();
  await take('rul', 'A named rule', 'Tab');
  await screen.type('free\t');
  await take('class = ', '"economy"', 'ArrowDown', 'ArrowDown', 'Enter', 'Tab');
  await screen.type('fee\t0\t\n');
  await take('ov', 'overrides', 'Tab');
  await take('', 'The basic fee', 'Tab', 'Enter');
  await take('so', 'source', 'Tab');
  await take('', 'policy.md', 'Tab');
  await screen.type('Each bag\t\n');
  await keyboard.press('Backspace');
  await take('define  n=bag', 'bag_count', 'Enter');
  await keyboard.type('define bag=1');
  const rule =
    'rule free\n  when class = "business"\n  then fee = 0\n  overrides basic\n  source "policy.md" "Each bag"\n';
  expect(await saved()).toBe(`${rule}define  n=bag\ndefine bag=1`);

  await keyboard.press('Shift+Alt+F');
  await expect(screen.lines).toContainText('define n = bag');
  expect(await saved()).toBe(`${rule}define n = bag\ndefine bag = 1\n`);
  await keyboard.press('ControlOrMeta+z');
  await expect(screen.lines).toContainText('define bag=1');
  await expect(screen.lines).toContainText('n=bag');

  await keyboard.type(' >');
  await screen.act('Format the file');
  await expect(page.getByText('Formatted, apart from what cannot be read')).toBeVisible();
  await expect(screen.lines).toContainText('define n = bag');
  await expect(screen.lines).toContainText('define bag=1 >');
});

test('a name is described, followed and found across files; the outline and folds lead around', async ({
  page,
  studio,
}) => {
  const screen = screenOf(page);
  const { keyboard } = page;
  await studio.open(await studio.writeProject(PROJECT));
  await screen.field('Bag count').fill('2');
  const card = page.getByRole('tooltip');
  // Until a line is coloured it is one piece, whose middle may be another word.
  const word = (line: string, text: string) =>
    page.locator('.view-line', { hasText: line }).getByText(new RegExp(`^\\W*${text}\\W*$`));

  await word('when', 'class').hover();
  await expect(card).toContainText(LABEL);
  await expect(card).toContainText('In Try: unknown');
  await expect(card.locator('img, a')).toHaveCount(0);
  await screen.field(LABEL).selectOption('economy');

  await screen.act('Outline…');
  const outline = page.getByRole('region', { name: 'Outline' });
  await expect(outline.getByRole('option')).toHaveText(['class input', 'bag_count input', 'fee output', 'basic rule']);
  await expectAccessible(page, '.outline');
  await keyboard.type('basic fee');
  await keyboard.press('Enter');
  await expect(screen.caretLine).toHaveText('6');
  for (const key of ['ArrowDown', 'ArrowDown', ...Array(8).fill('ArrowRight'), 'ControlOrMeta+i'])
    await keyboard.press(key);
  await expect(card).toContainText('In Try: 60');
  await expect(card).toContainText('Each bag costs 30.');
  await keyboard.press('Escape');
  await expect(card).toBeHidden();

  await keyboard.press('Shift+F12');
  const uses = page.getByRole('dialog', { name: '3 uses of fee' });
  await expect(uses.getByRole('option')).toHaveText([/^Declares.*a.rules:4/, /^Concludes.*a.rules:8/, /b.rules:1/]);
  await expectAccessible(page, 'dialog');
  for (const key of ['PageDown', 'Enter']) await keyboard.press(key);
  await expect(screen.lines).toHaveText('default fee = 0');
  await keyboard.press('F12');
  await expect(screen.caretLine).toHaveText('4');
  await word('then', 'bag_count').click({ modifiers: ['ControlOrMeta'] });
  await expect(screen.caretLine).toHaveText('3');

  await screen.act('Fold every statement');
  await expect(screen.lines).not.toContainText('when');
  await screen.act('Unfold every statement');
  await word('source', 'policy.md').click();
  await keyboard.press('F12');
  await expect(page.locator('.arrived')).toHaveText('Each bag costs 30.');
});
