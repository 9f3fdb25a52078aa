import { expect, test } from 'vitest';
import { z } from 'zod';
import { consult } from '../../src/consult.ts';
import { rulesReply } from '../../src/draft/prompts/prompts.ts';
import { readStructuredReply } from '../../src/draft/replies/read-reply.ts';
import { claims } from '../consult/support.ts';
import { kbOf } from '../engine/support.ts';

test.each([
  [1000, 'fact', true],
  [1001, 'fact', false],
  [250, 'long'.repeat(15), true],
  [251, 'long'.repeat(15), false],
])('whether %i facts called %s are listed as choices is %s', async (length, stem, isListed) => {
  const names = Array.from({ length }, (_, at) => `${stem}${at}`);
  const rules = names.map((name) => `input ${name}: boolean\ndefine not_${name} = not ${name}`);
  const model = claims();
  await consult(kbOf(rules.join('\n')), { model }).read('Nothing here.');
  const { schema } = model.asked.find(({ format }) => format.name === 'facts').format;
  expect(schema.properties.facts.items.properties.fact.enum?.length).toBe(isListed ? length : undefined);
});

test('what a clause says is asked for as a choice, and taken in any capitals', () => {
  expect(z.toJSONSchema(rulesReply).properties.clauses.items.properties.says).toEqual({
    type: 'string',
    enum: ['rules', 'none', 'ambiguous'],
  });
  const reply = { variables: [], rules: [], remove: [], clauses: [{ clause: 1, says: 'None', note: '' }] };
  expect(readStructuredReply(JSON.stringify(reply), 'rules').accounts).toMatchObject([{ says: 'none' }]);
});
