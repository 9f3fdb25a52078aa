import { FEE_RULES, screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

test('a click on an input, a rule or a conclusion leads to its line, in its own file', async ({ page, studio }) => {
  const screen = screenOf(page);
  await studio.open(await studio.writeProject({ 'a.rules': FEE_RULES, 'b.rules': '\n\n\nage > 64 -> fee = 500\n' }));
  for (const [node, file, line] of [
    [/^Rule Adults pay/, 'a.rules', '6'],
    [/^Rule Fee rule/, 'b.rules', '4'],
    [/^Input Age/, 'a.rules', '1'],
    [/^Output Fee/, 'a.rules', '2'],
  ] as const) {
    await screen.tab('Graph').click();
    await screen.graph.getByRole('button', { name: node }).click();
    await expect(screen.tab(file)).toHaveAttribute('aria-selected', 'true');
    await expect(screen.caretLine).toHaveText(line);
  }
});

test('the graph runs left to right, lights up, and keeps its place while facts change', async ({ page, studio }) => {
  const screen = screenOf(page);
  await studio.open();
  await screen.openSample('Accident insurance');
  await screen.picker('Sample').selectOption({ label: 'A broken wrist with three bills' });
  await screen.tab('Graph').click();
  await expect(screen.node('Table Benefit scale: Fired')).toBeInViewport();
  await expect(screen.node('Rule By default: no: Passed over')).toBeInViewport();

  const boxOf = (name: RegExp) => screen.graph.getByRole('button', { name }).boundingBox();
  const columns = await Promise.all([/^Input Intoxicated/, /^Rule Intoxication/, /^Output Covered/].map(boxOf));
  const lefts = columns.map((box) => box?.x ?? Number.NaN);
  expect(new Set(lefts).size).toBe(3);
  expect(lefts).toEqual(lefts.toSorted((a, b) => a - b));

  await screen.button('Zoom out').click();
  await expect.poll(() => boxOf(/^Output Covered/)).not.toEqual(columns[2]);
  const before = await boxOf(/^Output Covered/);
  await screen.answer('Intoxicated', 'Yes');
  await expect(screen.node('Rule Accidents are covered once the cover starts: Overridden')).toBeVisible();
  await expect(screen.node('Output Covered: no')).toBeVisible();
  expect(await boxOf(/^Output Covered/)).toEqual(before);
});

test('2,000 rules are drawn in part, and any conclusion can be brought into view', async ({ page, studio }) => {
  const screen = screenOf(page);
  const rules = Array.from({ length: 2000 }, (_, n) => `code = ${n} -> price_${n % 500} = ${2 * n}`).join('\n');
  await studio.open(await studio.writeProject({ 'a.rules': rules }));
  await screen.tab('Graph').click();
  await expect(screen.graph).toContainText('Showing 200 of 2501 parts');
  await screen.field('Code').fill('1999');
  await screen.picker('Part of the graph to show').selectOption('price_499');
  await expect(screen.node('Output Price 499: 3998')).toBeInViewport();
});

test('a view that fails leaves the text to be saved', async ({ page, studio }) => {
  const screen = screenOf(page);
  await page.route('**/elk-worker*', (route) => route.abort());
  await studio.open(await studio.writeProject({ 'fee.rules': FEE_RULES }));
  await screen.replace('500', '900');
  await screen.tab('Graph').click();
  await expect(screen.graph).toContainText('Hornbook could not show the Graph view');
  await screen.tab(/^Rules$/).click();
  await expect(screen.lines).toContainText('fee = 900');
  await screen.button('Save').click();
  await expect(screen.saving).toHaveText('Saved');
});
