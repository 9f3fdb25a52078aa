import { docx, paragraph, pdf } from '../documents/documents.ts';
import { screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

const file = (name: string, bytes: Uint8Array) => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(bytes),
});

test('the Draft view names the pages of a PDF that gave no text', async ({ page, studio }) => {
  await studio.open(await studio.writeProject({ 'pool.rules': '' }));
  await screenOf(page).tab('Draft').click();
  const terms = await pdf([{ texts: [['Guests pay 5.', 50, 200]] }, { scanned: true }, {}]);
  await page.getByLabel('Policy file').setInputFiles(file('Terms.pdf', terms));
  await expect(page.getByRole('region', { name: 'Policy' })).toContainText('Guests pay 5.');
  await expect(page.getByText('The scanned text on page 2 could not be read')).toBeVisible();
  await expect(page.getByText('No text was found on page 3.')).toBeVisible();
});

test('the Draft view shows a wrapped Word paragraph as one clause', async ({ page, studio }) => {
  await studio.open(await studio.writeProject({ 'pool.rules': '' }));
  await screenOf(page).tab('Draft').click();
  const lines = ['A guest who comes with a member pays', '', 'half of the fee.'];
  await page
    .getByLabel('Policy file')
    .setInputFiles(file('Terms.docx', docx(lines.map((line) => paragraph(line)).join(''))));
  await expect(page.getByText('A guest who comes with a member pays half of the fee.', { exact: true })).toBeVisible();
});
