import { readFile } from 'node:fs/promises';
import { compile } from '../../src/index.ts';
import { decision, input, literal, model } from '../formats/dmn.ts';
import { FEE_RULES, screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

const file = (name, text) => ({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(text) });

test('Export says whether the cases pass, and names the rules that a format cannot hold', async ({ page, studio }) => {
  const screen = screenOf(page);
  const dialog = page.getByRole('dialog');
  const cases = '- name: Adult\n  facts: { age: 30 }\n  expect: { fee: 500 }\n';
  await studio.open(await studio.writeProject({ 'fee.rules': FEE_RULES, 'fee.cases.yaml': cases }));
  async function saved(format, confirm) {
    const [download] = await Promise.all([page.waitForEvent('download'), screen.exportAs(format, confirm)]);
    return [download.suggestedFilename(), await readFile(await download.path(), 'utf8')];
  }

  await screen.button('Export').click();
  await expect(dialog).toContainText('Cases: 1 passed, 0 failed.');
  expect(await saved('BRR for Python')).toEqual(['project.brr.json', expect.stringContaining('GREATER_OR_EQUAL')]);

  await screen.replace('500', 'age * rate');
  await screen.typeAtEnd('input rate: number');
  await screen.button('Export').click();
  await expect(dialog).toContainText('Cases: 0 passed, 1 failed.');
  await dialog.getByRole('radio', { name: /^BRR for C#/ }).check();
  await expect(dialog).toContainText(/adult uses \w+ other than to compare it/);
  await expect(screen.button('Export anyway')).toBeDisabled();
  expect(await saved('Rulebook', 'Export anyway')).toEqual([
    'project rulebook.html',
    expect.stringContaining('Adults pay'),
  ]);
});

test('Import shows what will be left out, and makes a project that decides', async ({ page, studio }) => {
  const screen = screenOf(page);
  const dialog = page.getByRole('dialog');
  await studio.open();
  await screen.button('Import…').click();
  await page.getByLabel('File to import').setInputFiles(file('notes.txt', 'Hello'));
  await expect(dialog).toContainText('This is not a Hornbook export');
  await expect(screen.button('Create')).toBeDisabled();

  const dmn = model(
    input('Net pay', 'number'),
    decision('Tax', literal('Net pay / 5')),
    decision('Log', literal('log(Tax)')),
  );
  await page.getByLabel('File to import').setInputFiles(file('tax.dmn', dmn));
  await expect(dialog).toContainText('Decision Log: rules have no function like log');
  await expect(dialog).toContainText('A null in Net pay counts as unknown and is asked for, where DMN goes on');
  await screen.button('Create').click();
  await screen.field('Net pay').fill('100');
  await expect(screen.value('Tax')).toHaveText('20');

  await screen.act('Import rules');
  const state = '(age >= 18 (Provided: 30, Status: Evaluated, Result: True)) → adult = True';
  await page.getByLabel('File to import').setInputFiles(file('state.txt', state));
  await page.getByLabel('Project name').fill('Model');
  await screen.button('Create').click();
  await expect(dialog).toContainText('You already have a project called "Model"');
  await page.getByLabel('Project name').fill('Adults');
  await screen.button('Create').click();
  await expect(screen.casesTab.getByRole('img')).toHaveAccessibleName('1 passed');
});

test('an imported export keeps a table in a sheet of the new project', async ({ page, studio }) => {
  const screen = screenOf(page);
  const { kb } = compile([
    {
      path: 'a.rules',
      text: 'input code: text\noutput rate: number\ntable rates from "rates.csv"\n  | code | -> rate |',
    },
    { path: 'rates.csv', text: 'Code,Rate\n01,5\n1,7\n' },
  ]);
  await studio.open();
  await screen.button('Import…').click();
  await page.getByLabel('File to import').setInputFiles(file('rates.json', kb.export()));
  await screen.button('Create').click();
  await screen.field('Code').fill('01');
  await expect(screen.value('Rate')).toHaveText('5');
});
