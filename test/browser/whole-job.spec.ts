import { execFileSync } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { screenOf } from './screen.ts';
import { bin, expect, test } from './studio.ts';

test('a changed threshold is drawn, tested, exported, and gives the same answer on the command line', async ({
  page,
  studio,
}) => {
  const screen = screenOf(page);
  await studio.open();
  await screen.openSample('Car leasing');

  await screen.replace('< 2000', '< 1500');
  await screen.replace('>= 2000', '>= 1500');
  await expect(screen.saving).toHaveText('Unsaved changes');

  await screen.tab('Graph').click();
  await expect(screen.node('Rule Refuse a low salary: Open')).toHaveAttribute('title', /monthly_net_salary < 1500/);

  await screen.picker('Question').selectOption('loan_accepted');
  await screen.picker('Value to test').selectOption({ label: 'Yes' });
  await expect(screen.verdict).toHaveText('Still needed');
  const questions = screen.result.getByRole('list', { name: 'Questions' }).getByRole('button');
  await expect(questions).toHaveText([
    'How is the applicant employed?',
    "What is the applicant's net salary per month?",
    'Has the applicant left a loan unpaid?',
    'Is the applicant listed in the fraud database?',
  ]);

  await questions.first().click();
  await expect(screen.field('Employment type')).toBeFocused();
  await screen.field('Employment type').selectOption({ label: 'company employee' });
  await questions.filter({ hasText: 'net salary' }).click();
  await page.keyboard.type('180');
  await expect(screen.verdict).toHaveText('Refuted');
  await expect(screen.node('Rule Refuse a low salary: Fired')).toBeVisible();
  await page.keyboard.type('0');
  await expect(questions).toHaveCount(2);
  await screen.answer('Unpaid loans', 'No');
  await screen.answer('Listed in the fraud database', 'No');

  await expect(screen.verdict).toHaveText('Confirmed');
  await expect(screen.node('Rule Accept a sound applicant: Fired')).toBeVisible();
  await expect(screen.node('Output Loan accepted: yes')).toBeVisible();
  await expect(screen.explanation).toContainText(/Monthly net salary \([\d,]+\) is at least 1,500/);

  const downloading = page.waitForEvent('download');
  await screen.button('Export').click();
  // A case of the sample stands just below the old threshold.
  await screen.exportAs('Hornbook', 'Export anyway');
  const download = await downloading;
  expect(download.suggestedFilename()).toBe('leasing.json');
  const exported = join(studio.home, 'leasing.json');
  await download.saveAs(exported);

  const facts = join(studio.home, 'facts.json');
  const given = {
    employment_type: 'company employee',
    monthly_net_salary: 1800,
    unpaid_loans: false,
    fraud_database: false,
  };
  await writeFile(facts, JSON.stringify(given));
  const run = (kb: string) =>
    JSON.parse(
      execFileSync(process.execPath, [bin, 'run', kb, '--facts', facts, '--goal', 'loan_accepted=true', '--json'], {
        encoding: 'utf8',
      }),
    );
  expect(run(exported)).toMatchObject({
    state: 'FINISHED',
    message: 'PASSED',
    values: { loan_accepted: true },
    outcomes: { loan_accepted: { rules: ['sound_applicant'] } },
  });
  // The unsaved threshold is what made the difference.
  expect(run(studio.sampleFolder('leasing')).message).toBe('FAILED');
});
