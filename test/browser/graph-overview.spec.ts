import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { expectLegible } from './legibility.ts';
import { screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

test.use({ viewport: { width: 1280, height: 720 } });

const REAL = fileURLToPath(new URL('../../../shared/corpora/real', import.meta.url));

const trailOn = (page) => page.getByRole('navigation', { name: 'Open groups' }).getByRole('button');
const groupOn = (page, label) => screenOf(page).graph.getByRole('button', { name: new RegExp(`^Group ${label}`) });

for (const [name, output, section, member] of [
  ['tax', /^Output Amount owed/, 'Schedule C', /^Step Schedule C line 31/],
  ['airline', /^Output All checked-bag fees/, 'Third Bag', /^Table Third bag fee/],
] as const) {
  test(`the real ${name} project opens on a legible overview of its sections`, async ({ page, studio }) => {
    test.skip(!existsSync(`${REAL}/${name}`), 'the corpus is not there');
    const screen = screenOf(page);
    const paths = await readdir(`${REAL}/${name}`);
    const files = await Promise.all(paths.map(async (path) => [path, await readFile(`${REAL}/${name}/${path}`)]));
    await studio.open(await studio.writeProject(Object.fromEntries(files)));
    await screen.tab('Graph').click();
    await expectLegible(page, 12);
    await expect(screen.graph.getByRole('button', { name: output })).toBeVisible();

    await groupOn(page, section).click();
    await expect(screen.graph.getByRole('button', { name: member })).toBeVisible();
    await expectLegible(page);
    await trailOn(page).first().click();
    await expect(groupOn(page, section)).toBeFocused();

    await screen.picker('Grouping').selectOption('Grouped by what they feed');
    await expect(groupOn(page, `${section}( \\(|:)`)).toBeHidden();
    await expectLegible(page, 12);

    await screen.picker('Sample').selectOption({ index: 200 });
    await page.getByRole('radio', { name: 'This decision' }).check();
    await expect(trailOn(page)).toHaveText(['This decision']);
    await expectLegible(page, 8);
    await expect(screen.graph.getByText('Not needed')).toHaveCount(0);
  });
}

const many = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join('\n');

const LARGE = `input code: number
${many(1000, (n) => `define step_${n + 1} = ${n > 0 ? `step_${n}` : 'rate'} + 1`)}
table rates
  | code | -> rate |
${many(1000, (n) => `  | ${n} | ${2 * n} |`)}
${many(60, (n) => `output benefit_${n + 1}: number\ndefine benefit_${n + 1} = step_1000 + ${n}`)}
`;

test('a long chain, a long table and 60 outputs are legible at each level, by keyboard too', async ({
  page,
  studio,
}) => {
  const screen = screenOf(page);
  await studio.open(await studio.writeProject({ 'a.rules': LARGE }));
  await screen.field('Code').fill('7');
  await screen.tab('Graph').click();
  await expectLegible(page, 6);

  await groupOn(page, 'Benefit 11 to Benefit 15').click();
  await expect(screen.graph.getByRole('button', { name: /^Output Benefit 11: 1,024/ })).toBeVisible();
  await expectLegible(page, 6);
  await page.keyboard.press('Backspace');
  await expect(groupOn(page, 'Benefit 11 to Benefit 15')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(trailOn(page)).toHaveText(['Overview', 'Benefit 11 to Benefit 15']);

  await screen.picker('Search the graph').fill('rates');
  await page.keyboard.press('Enter');
  await expect(screen.node('Table Rates: Fired')).toBeFocused();
  for (let levels = await trailOn(page).count(); levels > 1; levels--) {
    await expectLegible(page);
    await page.keyboard.press('Escape');
    await expect(trailOn(page)).toHaveCount(levels - 1);
  }

  await page.setViewportSize({ width: 1700, height: 1000 });
  await expectLegible(page, 6);
});

test('this decision draws only what decided, and steps through the items', async ({ page, studio }) => {
  const screen = screenOf(page);
  const item = screen.graph.getByRole('status', { name: 'Item' });
  await studio.open();
  await screen.openSample('Home contents');
  await screen.picker('Sample').selectOption({ index: 1 });
  await screen.tab('Graph').click();
  await expect(screen.node('Rule By default: €250.00: Passed over')).toBeVisible();
  await expectLegible(page, 18);

  await page.getByRole('radio', { name: 'This decision' }).check();
  await screen.node('Group For each line: 5 items').click();
  await expect(item).toHaveText('Line 1 of 5');
  await screen.button('Next item').click();
  await expect(item).toHaveText('Line 2 of 5');
  await screen.node('Output Payable: €1,989.99').focus();
  await page.keyboard.press('PageDown');
  await expect(item).toHaveText('Line 3 of 5');
  await expect(screen.node('Output Paid, for each line: €1,000.00')).toBeVisible();
  await expect(screen.node('Table Allowances, for each line: Fired')).toContainText('row 2');
  await expectLegible(page, 8);

  await screen.picker('Search the graph').fill('by default');
  await page.keyboard.press('Enter');
  await expect(screen.node('Rule By default: €250.00: Passed over')).toBeFocused();
  await expect(page.getByRole('radio', { name: 'All rules' })).toBeChecked();
});
