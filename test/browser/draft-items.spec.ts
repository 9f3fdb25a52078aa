import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { EXAMPLE_POLICY, EXAMPLE_RULES, EXAMPLE_VARIABLES } from '../../src/draft/prompts/instructions.ts';
import { chat } from '../draft/texts.ts';
import { reviewOf } from './draft-screen.ts';
import { expect, test } from './studio.ts';

test('the rules of a drafted block are reviewed one by one, and accepted into one block', async ({ page, studio }) => {
  const { tab, button, paste, card, press, saving } = reviewOf(page);
  const folder = await studio.writeProject({ 'hire.rules': '', 'policy.md': EXAMPLE_POLICY });
  await studio.open(folder);
  await tab('Draft').click();
  await button('Use a chat window…').click();
  await paste(chat({ variables: [EXAMPLE_VARIABLES], rules: [EXAMPLE_RULES] }));
  await expect(card('Child seat')).toContainText(/For each bike in Bikes.*child seat is yes/);
  await press('Child seat', 'Reject');
  await expect(card('Child seat')).toContainText('Rejected');
  await button(/^Accept all/).click();
  await button('Accept anyway').click();
  await expect(card('Daily rate by kind of bike')).toContainText('In the project');
  await button('Save').click();
  await expect(saving).toHaveText('Saved');
  const rules = readFileSync(join(folder, 'hire.rules'), 'utf8');
  expect(rules).toMatch(/^knowledge base hire\n {2}as of start\n/);
  expect(rules.match(/for each/g)).toHaveLength(1);
  expect(rules).not.toContain('rule child_seat');
});
