import AxeBuilder from '@axe-core/playwright';
import { longTable } from '../../bench/large-projects.ts';
import { actions } from '../../main/protocol/actions.ts';
import { FEE_RULES, screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

test('the palette and the menu offer every action, and work by keyboard alone', async ({ page, studio }) => {
  const { tab, button, lines, focusEditor, value, saving } = screenOf(page);
  const { keyboard } = page;
  const run = async (words) => {
    await keyboard.press('ControlOrMeta+k');
    await keyboard.type(words);
    await keyboard.press('Enter');
  };
  await studio.open(await studio.writeProject({ 'fee.rules': FEE_RULES, 'policy.md': 'Adults pay.' }));
  await focusEditor();
  await keyboard.press('ControlOrMeta+Shift+p');
  for (const { id, label } of actions)
    if (id !== 'palette') await expect(page.getByRole('option').filter({ hasText: label }).first()).toBeAttached();
  await keyboard.press('Escape');

  await button('Menu').focus();
  await keyboard.press('Enter');
  const offered = [];
  for (const name of ['File', 'Edit', 'Add', 'Prove', 'Go', 'View', 'Help']) {
    await expect(page.getByRole('menuitem', { name, exact: true })).toBeFocused();
    await keyboard.press('ArrowRight');
    const items = page.getByRole('menu', { name, exact: true }).getByRole('menuitem');
    await expect(items.first()).toBeFocused();
    offered.push(...(await items.evaluateAll((all) => all.map((item) => item.firstChild.textContent))));
    if (name === 'Help') break;
    await keyboard.press('ArrowLeft');
    await keyboard.press('ArrowDown');
  }
  expect(offered).toEqual(actions.map(({ label }) => label));
  await keyboard.press('Enter');
  await expect(tab('Reference')).toHaveAttribute('aria-selected', 'true');

  await keyboard.press('ControlOrMeta+3');
  await expect(tab('Graph')).toHaveAttribute('aria-selected', 'true');
  await run('policy.md');
  await expect(lines).toContainText('Adults pay.');
  await run('facts in try');
  await expect(page.getByLabel('Age', { exact: true })).toBeFocused();
  await keyboard.type('30');
  await expect(value('Fee')).toHaveText('500');
  await run('fee.rules');
  await focusEditor();
  await keyboard.type('# note\n');
  await run('undo');
  await run('save');
  await expect(saving).toHaveText('Saved');
});

for (const colorScheme of ['light', 'dark']) {
  test(`in the ${colorScheme}, no view or dialog has a serious fault of access or overflows 1280 × 720`, async ({
    page,
    studio,
  }) => {
    await page.setViewportSize({ width: 1280, height: 720 });
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    const { act, openSample, picker, grid } = screenOf(page);
    const faults = [];
    async function look(name, within = 'body') {
      await expect(page.locator('[aria-busy="true"]:not([inert] *)')).toHaveCount(0);
      const { violations } = await new AxeBuilder({ page })
        .include(within)
        .exclude('.monaco-editor')
        .setLegacyMode()
        .analyze();
      for (const { id, impact, nodes } of violations)
        if (impact === 'serious' || impact === 'critical') faults.push(`${name}: ${id} at ${nodes[0].target}`);
      const spilling = await page.evaluate(() => {
        const { scrollWidth, scrollHeight } = document.documentElement;
        const bars = [...document.querySelectorAll(':is(.top-bar, .pane-bar, .toolbar, dialog):not([inert] *)')];
        return [
          ...(scrollWidth > 1280 || scrollHeight > 720 ? ['the page'] : []),
          ...bars.filter((bar) => bar.scrollWidth > bar.clientWidth + 1).map((bar) => bar.textContent),
        ];
      });
      faults.push(...spilling.map((part) => `${name}: ${part} does not fit`));
    }

    await studio.open();
    await expect(page.getByRole('region', { name: 'Start from a sample' })).toBeVisible();
    await look('welcome');
    await openSample('Accident insurance');
    await picker('Sample').selectOption({ index: 1 });
    await look('rules');
    for (const [at, view] of [
      'Tables',
      'Graph',
      'Cases',
      'Bulk run',
      'Draft',
      'Verify',
      'Compare',
      'Consult',
    ].entries()) {
      await page.keyboard.press(`ControlOrMeta+${at + 2}`);
      const shown =
        {
          Tables: '[role="grid"]',
          Graph: '.react-flow__node',
          Cases: '[role="grid"]',
          Draft: '.card',
          Verify: 'h3',
          Compare: 'h3',
          Consult: 'h3',
        }[view] ?? '.empty';
      await page.getByRole('tabpanel', { name: view, exact: true }).locator(shown).first().waitFor();
      await look(view, '.view:not([inert])');
    }
    await expect(grid).toHaveCount(0);
    for (const detail of ['Coverage', 'Plan a change', 'Language reference']) {
      await act(detail);
      await look(detail, '#detail');
    }
    // Colours are judged above; a dialog's other faults are the same in both themes.
    const dialogs = [
      'Settings',
      'Add an input',
      'Add a rule',
      'Add a dated value',
      'Add a requirement',
      'Add a table',
      'New rules file',
      'Restore an earlier save',
      'Export the rules',
      'Import rules',
    ];
    for (const dialog of colorScheme === 'light' ? dialogs : []) {
      await act(dialog);
      await page.getByRole('dialog').waitFor();
      await look(dialog, 'dialog');
      await page.keyboard.press('Escape');
    }
    await page.keyboard.press('ControlOrMeta+k');
    await look('palette', 'dialog');
    expect(faults).toEqual([]);
  });
}

test('in a large project a slip is listed, and only whole rules answer or are exported', async ({ page, studio }) => {
  const { tab, problems, typeAtEnd, field, value, button } = screenOf(page);
  await studio.open(await studio.writeProject(longTable(1500)));
  await field('Code').fill('1500');
  await field('Weight').fill('1');

  await tab(/^Problems/).click();
  await typeAtEnd('default cost = wieght');
  await expect(problems).toContainText('No input or variable is named wieght');
  await button('Export').click();
  await expect(page.getByText('Nothing was exported')).toBeVisible();
  await typeAtEnd('');
  for (const _ of 'ieght') await page.keyboard.press('Backspace');
  await page.keyboard.type('eight + 6');
  await expect(problems).toContainText('No problems');
  await expect(value('Cost')).toHaveText('7');
});
