import { readFile } from 'node:fs/promises';
import { screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

const PROJECT = {
  'age.rules': 'input age: whole number from 0 to 130\noutput eligible: boolean\ndefine eligible = age >= 18\n',
  'fee.rules': 'output fee: number\n\ndefine fee = if age > 90 then 5 else 10\n',
};

test('after saving and launching again, Compare says that ages 18 to 20 change, and saves those rows', async ({
  page,
  studio,
}) => {
  const { tab, replace, button, file, saving, caretLine } = screenOf(page);
  const save = async () => {
    await expect(saving).toHaveText('Unsaved changes');
    await page.keyboard.press('ControlOrMeta+s');
    await expect(saving).toHaveText('Saved');
  };
  await studio.open(await studio.writeProject(PROJECT));
  await tab('Compare').click();
  await expect(page.getByRole('tabpanel', { name: 'Compare' })).toContainText('No earlier save');
  await tab('Rules').click();
  await replace('>= 18', '>= 21');
  await save();
  await file('fee.rules').click();
  await replace('then 5', 'then 6');
  await save();
  await studio.restart();

  await tab('Compare').click();
  const differences = page.getByRole('list', { name: 'Differences' });
  const edits = page.getByRole('region', { name: 'Changed rules' });
  await expect(page.getByRole('status', { name: 'Baseline' })).toContainText(/as opened on .*\d:\d\d/);
  await expect(differences.getByRole('heading').first()).toHaveText(
    'When Age is from 18 to 20: Eligible was yes, and is now no',
  );
  await expect(page.getByRole('region', { name: 'Comparison' })).toContainText('cover everyone who changes');
  await expect(edits.getByRole('deletion')).toHaveText(['18', '5']);
  await expect(edits.getByRole('insertion')).toHaveText(['21', '6']);

  const people = 'id,age,note\n001,17,a\n002,18,=1+1\n003,20,\n004,40,d\n005,95,e\n';
  await page
    .getByLabel('Rows to compare on')
    .setInputFiles({ name: 'people.csv', mimeType: 'text/csv', buffer: Buffer.from(people) });
  await expect(differences).toContainText(/2 of the 3 rows that change.*1 of the 3 rows that change/);
  await page.getByText('The rows that change', { exact: true }).click();
  await expect(page.locator('.changed-rows > li').last()).toContainText(/^Row 6 005, e95Fee/);
  const [saved] = await Promise.all([page.waitForEvent('download'), button('Save the changed rows').click()]);
  expect(saved.suggestedFilename()).toBe('people changes.csv');
  expect(await readFile(await saved.path(), 'utf8')).toMatch(
    /^\ufeffid,age,note,eligible before,eligible after,fee before,fee after,.*\r\n002,18,'=1\+1,true,false,10,10,.*\r\n003,.*\r\n005,95,e,true,true,5,6,.*\r\n$/,
  );

  const versions = page.getByRole('combobox', { name: 'With', exact: true });
  await expect(versions.getByRole('option')).toHaveText([/saved.*fee\.rules/, /saved.*age\.rules/, /opened/]);
  await versions.selectOption({ index: 1 });
  await expect(edits.getByRole('insertion')).toHaveText(['6']);
  await edits.getByRole('button', { name: 'Fee' }).click();
  await expect(caretLine).toHaveText('3');
});
