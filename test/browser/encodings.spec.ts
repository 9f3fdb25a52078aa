import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

const western = (text) => Buffer.from(text.replaceAll('€', '\x80'), 'latin1');
const polish = (text) => Buffer.from(text.replaceAll('Łódź', '\xa3\xf3d\x9f'), 'latin1');
const rulesFor = (town) => `input town: text\noutput fee: number\n\ndefine fee = if town = "${town}" then 500 else 0\n`;

function questionOn(page) {
  const dialog = page.getByRole('dialog', { name: 'Which of these reads rightly?' });
  return {
    dialog,
    preview: dialog.getByRole('region', { name: 'Preview' }),
    pick: (name) => dialog.getByRole('radio', { name: new RegExp(`^${name} [^(]`) }).check(),
    use: () => dialog.getByRole('button', { name: 'Use this one' }).click(),
  };
}

test('a project in Windows-1252 is asked about once, opens whole and is saved as it was', async ({ page, studio }) => {
  const [screen, question] = [screenOf(page), questionOn(page)];
  const rules = `${rulesFor('Zürich')}  source "policy.md" "Zürich pays 500 €."\n`;
  const folder = await studio.writeProject({
    'fee.rules': western(rules),
    'policy.md': western('Zürich pays 500 €.\n'),
    'fee.cases.csv': western('case,town,fee\nCafé,Zürich,500\n'),
  });
  await studio.open(folder);
  await expect(question.preview).toContainText('Zürich pays 500 €.');
  await question.use();
  await screen.casesTab.click();
  await expect(screen.totals).toContainText('1 passed');
  await expect(screen.caseRow('Café')).toBeVisible();
  await screen.tab('Rules').click();
  await screen.replace('else 0', 'else 7');
  await screen.act('Save');
  await expect.poll(() => readFile(join(folder, 'fee.rules'))).toEqual(western(rules.replace('else 0', 'else 7')));

  await studio.restart();
  await expect(screen.lines).toContainText('Zürich');
  await expect(question.dialog).toBeHidden();
});

test('without an answer no rules are shown, and a wrong answer can be changed', async ({ page, studio }) => {
  const [screen, question] = [screenOf(page), questionOn(page)];
  await studio.open(await studio.writeProject({ 'fee.rules': polish(rulesFor('Łódź')) }));
  await question.dialog.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByText('cannot be read until their text encoding is chosen')).toBeVisible();
  await page.reload();
  await question.use();
  await expect(screen.lines).toContainText('£ódŸ');
  await screen.act('Choose text encodings');
  await question.pick('Central European');
  await question.use();
  await expect(screen.lines).toContainText('Łódź');
});

test('a file that another program saves in an older encoding is asked about', async ({ page, studio }) => {
  const [screen, question] = [screenOf(page), questionOn(page)];
  const folder = await studio.writeProject({ 'fee.rules': rulesFor('Bern') });
  await studio.open(folder);
  await expect(screen.lines).toContainText('Bern');
  await writeFile(join(folder, 'fee.rules'), western(rulesFor('Zürich')));
  await question.use();
  await expect(screen.lines).toContainText('Zürich');
  await expect(screen.safeguards.getByText('can no longer be read')).toBeHidden();
});

test('a picked file is asked about with a preview, and the answer is remembered for that file', async ({
  page,
  studio,
}) => {
  const [screen, question] = [screenOf(page), questionOn(page)];
  async function pick(name, buffer = polish('town\nŁódź\n')) {
    await screen.tab('Bulk run').click();
    await page.getByLabel('Data file').setInputFiles({ name, mimeType: 'text/csv', buffer });
  }
  async function expectFee() {
    await screen.button('Run').click();
    await expect(page.getByRole('region', { name: 'Fee' }).getByRole('listitem')).toHaveText([/^500\s*1 100%/]);
  }
  await studio.open(await studio.writeProject({ 'fee.rules': rulesFor('Łódź') }));
  await pick('towns.csv');
  await expect(question.preview).toContainText('£ódŸ');
  await question.pick('Central European');
  await expect(question.preview).toContainText('Łódź');
  await question.use();
  await expectFee();

  await studio.restart();
  await pick('towns.csv');
  await expect(page.getByText('is read as Central European, as you chose before')).toBeVisible();
  await expectFee();
  await pick('towns.csv', western('town\nZürich\n'));
  await expect(question.dialog).toBeVisible();
});
