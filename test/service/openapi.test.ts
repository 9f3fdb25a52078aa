import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { answerDecideRequest } from '../../src/service/decide.ts';
import { openApi } from '../../src/service/openapi.ts';
import { kbOf } from '../engine/support.ts';
import { ORDER_FACTS, ORDERS } from '../formats/version-2.ts';

test('no two operations share an id', () => {
  const engine = kbOf('define fee = 1');
  const served = ['late fees', 'late_fees'].map((id) => ({ id, engine, kb: engine.toJSON() }));
  const ids = Object.values(openApi(served, '1', false).paths).flatMap(({ post }) => post?.operationId ?? []);
  expect(ids).toEqual(['consult', 'decide_late_fees', 'decide_late_fees_2']);
});

test('the reply for rules with items, assumptions and requirements fits its schema', () => {
  const engine = kbOf(ORDERS);
  const served = { id: 'orders', engine, kb: engine.toJSON() };
  const { paths, components } = openApi([served], '1', false);
  const { schema } = paths['/kbs/orders/decide'].post.responses[200].content['application/json'];
  const validate = new Ajv2020({ strict: false, validateFormats: false }).compile({ ...schema, components });
  const replies = ORDER_FACTS.map((facts) => JSON.parse(answerDecideRequest(served, { facts })));
  for (const reply of replies) {
    expect(validate(reply), JSON.stringify(validate.errors)).toBe(true);
    expect(Object.keys(components.schemas.Decision.properties)).toEqual(expect.arrayContaining(Object.keys(reply)));
  }
  const spoilt = replies.at(-1);
  spoilt.items.order.boxes[0].parts[0]['net price'] = 'free';
  expect(validate(spoilt)).toBe(false);
});
