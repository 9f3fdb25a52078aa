import { FEE_RULES, screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

test('an error withdraws the answer, dates the graph and stops the export, until it is mended', async ({
  page,
  studio,
}) => {
  const screen = screenOf(page);
  await studio.open(await studio.writeProject({ 'fee.rules': FEE_RULES }));
  await screen.field('Age').fill('40');
  await expect(screen.value('Fee')).toHaveText('500');

  await screen.replace('age >=', 'ages >=');
  await expect(screen.verdict).toHaveText('No answer');
  await expect(screen.result).not.toContainText('500');
  await expect(screen.explanation).not.toContainText('500');
  await expect(page.locator('.squiggly-error')).toHaveCount(1);

  await screen.tab('Graph').click();
  await expect(screen.graph).toContainText('Out of date');
  await expect(screen.node('Rule Adults pay')).toBeVisible();

  await screen.button('Export').click();
  await expect(page.getByText('Nothing was exported, because the rules have 1 error.')).toBeVisible();
  await expect(screen.problems.locator('code')).toContainText(['ages', 'age']);
  await screen.problems.getByRole('button').first().click();
  await expect(screen.caretLine).toHaveText('7');

  await screen.replace('ages', 'age');
  await expect(screen.problems).toContainText('No problems');
  await expect(screen.value('Fee')).toHaveText('500');
  await expect(page.getByText('Nothing was exported')).toBeHidden();
});

test('undo and redo survive a visit to the graph and to another file', async ({ page, studio }) => {
  const screen = screenOf(page);
  await studio.open(await studio.writeProject({ 'fee.rules': FEE_RULES, 'policy.md': 'Adults pay.\n' }));
  await screen.field('Age').fill('40');
  await screen.replace('500', '900');
  await screen.tab('Graph').click();
  await expect(screen.node('Output Fee: 900')).toBeVisible();
  await screen.tab(/^Rules$/).click();
  await screen.file('policy.md').click();
  await expect(screen.lines).toHaveText('Adults pay.');
  await screen.file('fee.rules').click();

  await screen.focusEditor();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(screen.value('Fee')).toHaveText('500');
  await expect(screen.saving).toHaveText('Saved');
  await page.keyboard.press('ControlOrMeta+Shift+z');
  await expect(screen.value('Fee')).toHaveText('900');

  await page.evaluate(() => window.dispatchEvent(new CustomEvent('hornbook:command', { detail: { name: 'undo' } })));
  await expect(screen.value('Fee')).toHaveText('500');
});

test('a word is coloured as a keyword only where it is one', async ({ page, studio }) => {
  const rules = 'source = "web" -> label = count + type, date = text\nrule a\n  then b = 1\n  source "p.md" "q"\n';
  await studio.open(await studio.writeProject({ 'a.rules': rules }));
  const colourOf = (line: number, word: string) =>
    page
      .locator('.view-line')
      .nth(line)
      .locator('span > span', { hasText: word })
      .first()
      .evaluate((span) => getComputedStyle(span).color);
  // Lines are drawn anew when the check of the rules arrives.
  await expect(async () => {
    expect(await colourOf(2, 'then')).not.toBe(await colourOf(2, 'b'));
    expect(await colourOf(3, 'source')).toBe(await colourOf(2, 'then'));
    for (const word of ['source', 'label', 'count', 'type', 'date', 'text']) {
      expect(await colourOf(0, word), word).toBe(await colourOf(2, 'b'));
    }
  }).toPass();
});

test('the keyboard completes a name, goes to a problem and leaves the editor', async ({ page, studio }) => {
  const screen = screenOf(page);
  await studio.open(await studio.writeProject({ 'a.rules': 'input monthly_salary: number\n' }));
  await screen.typeAtEnd('define pay = mont');
  await expect(screen.verdict).toHaveText('No answer');
  await page.keyboard.press('Control+Space');
  await expect(page.locator('.suggest-widget')).toContainText('monthly_salary');
  await page.keyboard.press('Enter');
  await expect(screen.verdict).toHaveText('Still needed');

  await page.keyboard.type('y');
  await expect(screen.verdict).toHaveText('No answer');
  await page.keyboard.press('F8');
  await expect(page.locator('.marker-widget')).toContainText('the closest name is `monthly_salary`');
  await page.keyboard.press('Escape');

  await page.keyboard.press(process.platform === 'darwin' ? 'Control+Shift+m' : 'Control+m');
  await page.keyboard.press('Tab');
  await expect(page.getByRole('textbox', { name: /^Text of/ })).not.toBeFocused();
});
