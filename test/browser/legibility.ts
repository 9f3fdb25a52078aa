import type { Page } from '@playwright/test';
import { expect } from './studio.ts';

/** Measures the graph as it is rendered, and gives what keeps it from being read without zooming. */
function faultsOnPage(): string[] {
  const rectOf = (element) => element.getBoundingClientRect();
  const canvas = rectOf(document.querySelector('.canvas'));
  const parts = [...document.querySelectorAll('.part')];
  const obstacles = [...parts, ...document.querySelectorAll('.zoom, .legend, .react-flow__minimap')];
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const holds = (a, b) => a.left <= b.left && a.right >= b.right && a.top <= b.top && a.bottom >= b.bottom;
  return parts.flatMap((part) => {
    const [box, label] = [rectOf(part), part.querySelector('.part-label')];
    const size = (Number.parseFloat(getComputedStyle(label).fontSize) * box.width) / part.offsetWidth;
    const faults = [
      size < 11 && `has letters of ${size} px`,
      !holds(canvas, box) && 'is outside the canvas',
      obstacles.some((other) => other !== part && meet(box, rectOf(other))) && 'is overlapped',
      (label.scrollHeight > label.clientHeight + 2 || !holds(box, rectOf(label))) && 'is cut short',
    ];
    return faults.filter(Boolean).map((fault) => `${label.textContent} ${fault}`);
  });
}

/** Waits for the graph to be drawn with at least so many boxes, all of which can be read. */
export async function expectLegible(page: Page, atLeast = 2): Promise<void> {
  await expect(page.locator('.graph-drawing')).toHaveAttribute('aria-busy', 'false');
  await expect(page.locator('.part').nth(atLeast - 1)).toBeVisible();
  await expect.poll(() => page.evaluate(faultsOnPage)).toEqual([]);
  expect(await page.locator('.part').count()).toBeLessThanOrEqual(30);
}
