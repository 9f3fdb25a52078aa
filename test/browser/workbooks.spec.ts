import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ods, xls } from '../data/workbook-files.ts';
import { FEE_RULES, screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

test('.xls and .ods files serve as cases and as rows for a bulk run', async ({ page, studio }) => {
  const screen = screenOf(page);
  const rows = {
    Visits: [
      ['Name', 'Age', 'Fee'],
      ['Łucja', 40, 500],
    ],
  };
  const books = { 'a.cases.xls': xls(rows), 'b.cases.ods': ods(rows) };
  const folder = await studio.writeProject({ 'fee.rules': FEE_RULES });
  for (const [name, bytes] of Object.entries(books)) await writeFile(join(folder, name), bytes);
  await writeFile(join(folder, 'cut.cases.xls'), xls(rows).subarray(0, 900));
  await studio.open(folder);
  await screen.casesTab.click();
  await expect(screen.totals).toContainText('2 passed, 0 failed');
  await expect(screen.cell('Łucja', 1)).toHaveText(['500', '500']);

  await screen.tab('Bulk run').click();
  for (const [at, write] of [xls, ods].entries()) {
    const buffer = Buffer.from(write({ Visits: [['Age'], ...Array(at + 2).fill([40])] }));
    await page.getByLabel('Data file').setInputFiles({ name: `visits.${write.name}`, mimeType: '', buffer });
    await screen.button('Run').click();
    await expect(page.getByRole('status', { name: 'Run' })).toHaveText(`${at + 2} rows: ${at + 2} settled`);
  }
});
