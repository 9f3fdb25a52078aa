import { docx, paragraph } from '../documents/documents.ts';
import { screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

test('a Word file is read in the window, and a damaged one is refused', async ({ page, studio }) => {
  const pick = (buffer: Buffer) =>
    page.getByLabel('Policy file').setInputFiles({ name: 'Terms.docx', mimeType: 'application/zip', buffer });
  const body = paragraph('Guests pay 1234 euros.');
  await studio.open(await studio.writeProject({ 'pool.rules': '' }));
  await screenOf(page).tab('Draft').click();
  const stored = Buffer.from(docx(body, {}, 0)).toString('latin1');
  await pick(Buffer.from(stored.replace('1234', '9234'), 'latin1'));
  await expect(page.getByRole('main').getByRole('alert')).toContainText('damaged');
  await pick(Buffer.from(docx(body)));
  await expect(page.getByRole('region', { name: 'Policy' })).toContainText('Guests pay 1234 euros.');
});
