import { readFile } from 'node:fs/promises';
import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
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
    await expect(screen.file(file)).toHaveAttribute('aria-selected', 'true');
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

  await screen.node('Table Benefit scale: Fired').click();
  await expect(screen.lines).toContainText('table benefit_scale');
});

test('2,000 rules open in groups, and the keyboard alone reaches any of them', async ({ page, studio }) => {
  const screen = screenOf(page);
  const { keyboard } = page;
  const rules = Array.from({ length: 2000 }, (_, n) => `code = ${n} -> price_${n % 500} = ${2 * n}`).join('\n');
  await studio.open(await studio.writeProject({ 'a.rules': `input code: number\noutput price_499: number\n${rules}` }));
  await screen.field('Code').fill('1999');
  await screen.act('Search the graph');
  await expect(screen.picker('Search the graph')).toBeFocused();
  await expect(screen.node('Output Price 499: 3,998')).toBeInViewport();

  await keyboard.type('code = 1234');
  await keyboard.press('Enter');
  await expect(screen.node('Rule Price 234 rule 3: Not needed')).toBeFocused();
  await expect(screen.node('Rule Price 234 rule 3: Not needed')).toBeInViewport();
  await keyboard.press('ArrowRight');
  await expect(screen.node('Step Price 234: Not needed')).toBeFocused();
  await keyboard.press('Backspace');
  await expect(page.locator('.part:focus')).toHaveAccessibleName(/^Group Price 23/);

  await screen.picker('Focus on a variable').focus();
  await keyboard.type('price');
  await expect(screen.graph.getByText('The first 50 of 500')).toBeVisible();
  const { violations } = await new AxeBuilder({ page }).include('.graph').analyze();
  expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([]);
  await keyboard.type(' 499');
  await keyboard.press('Enter');
  await expect(screen.node('Output Price 499: 3,998')).toBeFocused();
  await expect(page.locator('.part')).toHaveCount(6);

  await keyboard.press('ArrowLeft');
  await keyboard.press('ArrowLeft');
  await keyboard.press('m');
  await page.getByRole('menuitem', { name: 'Show what it affects' }).press('Enter');
  await expect(screen.picker('Focus on a variable')).toHaveValue('Code');
  await expect(screen.node('Input Code: 1999')).toBeFocused();
  await keyboard.press('Escape');
  await expect(screen.picker('Focus on a variable')).toHaveValue('');
});

/** Where each part is in the window, by its label, once the graph has caught up. */
async function placesOn(page: Page) {
  await expect(page.locator('.graph-drawing')).toHaveAttribute('aria-busy', 'false');
  const places = await page
    .locator('.part')
    .evaluateAll((parts) =>
      parts.map((part) => [part.querySelector('.part-label')?.textContent, part.getBoundingClientRect().toJSON()]),
    );
  return Object.fromEntries(places);
}

test('an edit moves nothing that need not move', async ({ page, studio }) => {
  const screen = screenOf(page);
  const more = 'age > 64 -> senior = true\nage < 5 -> senior = false\n';
  await studio.open(await studio.writeProject({ 'a.rules': FEE_RULES, 'b.rules': more }));
  await screen.tab('Graph').click();
  await expect(screen.node('Step Senior: Not needed')).toBeVisible();
  await screen.button('Zoom out').click();
  const before = await placesOn(page);

  await screen.node('Rule Adults pay: Open').click();
  await screen.typeAtEnd('\n');
  await page.keyboard.press('Shift+Home');
  await page.keyboard.type('age < 3 -> fee = 1');
  await screen.tab('Graph').click();
  await expect(screen.node('Rule Fee rule 1: Open')).toBeInViewport();
  expect(await placesOn(page)).toMatchObject(before);
});

test('a graph without groups can be moved about in by its minimap', async ({ page, studio }) => {
  const screen = screenOf(page);
  const rules = Array.from({ length: 60 }, (_, n) => `code = ${n} -> price = ${n}`).join('\n');
  await studio.open(await studio.writeProject({ 'a.rules': rules }));
  await screen.tab('Graph').click();
  await screen.picker('Grouping').selectOption('Not grouped');
  await expect(page.locator('.part')).toHaveCount(62);
  await expect(screen.node('Rule Price rule 1: Open')).not.toBeInViewport();
  await screen.graph.getByRole('img', { name: 'Minimap' }).click({ position: { x: 66, y: 6 } });
  await expect(screen.node('Rule Price rule 1: Open')).toBeInViewport();
});

test('an export is a picture that stands alone, in which a hostile label is only text', async ({ page, studio }) => {
  const screen = screenOf(page);
  const hostile = '</text><script>alert(1)</script>&amp;';
  await studio.open(await studio.writeProject({ 'a.rules': FEE_RULES.replace('Adults pay', hostile) }));
  await screen.field('Age').fill('30');
  const exported = async (format: string) => {
    const [download] = await Promise.all([page.waitForEvent('download'), screen.act(`Export the graph as ${format}`)]);
    expect(download.suggestedFilename()).toBe(`project graph.${format.toLowerCase()}`);
    return readFile(await download.path());
  };

  const picture = await page.evaluate(
    (svg) => {
      const root = new DOMParser().parseFromString(svg, 'image/svg+xml').documentElement;
      const tags = [...new Set([...root.querySelectorAll('*')].map(({ tagName }) => tagName))].sort();
      const texts = [...root.querySelectorAll('text')].map(({ textContent }) => textContent).join('');
      return { tags, texts, width: Number(root.getAttribute('width')) };
    },
    String(await exported('SVG')),
  );
  expect(picture.tags).toEqual(['defs', 'g', 'marker', 'path', 'rect', 'text', 'title']);
  expect(picture.texts).toContain(`${hostile}Fired`);
  await expect(screen.node(`Rule ${hostile}: Fired`)).toContainText(hostile);

  const png = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
      pen?.drawImage(image, 0, 0);
      const channels = pen?.getImageData(0, 0, image.width, image.height).data ?? new Uint8ClampedArray();
      return { width: image.width, corner: [...channels.slice(0, 4)], hasInk: channels.some((value) => value < 60) };
    },
    [...(await exported('PNG'))],
  );
  expect(png).toEqual({ width: 2 * picture.width, corner: [255, 255, 255, 255], hasInk: true });
});

test('a view that fails leaves the text to be saved', async ({ page, studio }) => {
  const screen = screenOf(page);
  await page.route('**/graph.worker*', (route) => route.abort());
  await studio.open(await studio.writeProject({ 'fee.rules': FEE_RULES }));
  await screen.replace('500', '900');
  await screen.tab('Graph').click();
  await expect(screen.graph).toContainText('Hornbook could not show the Graph view');
  await page.unroute('**/graph.worker*');
  await screen.button('Try again').click();
  await expect(screen.node('Rule Adults pay: Open')).toBeVisible();
  await screen.tab(/^Rules$/).click();
  await expect(screen.lines).toContainText('fee = 900');
  await screen.button('Save').click();
  await expect(screen.saving).toHaveText('Saved');
});
