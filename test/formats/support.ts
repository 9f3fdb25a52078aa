import { expect } from 'vitest';
import { exportAs } from '../../src/formats/export.ts';
import { importRules } from '../../src/formats/import.ts';
import { formatted } from '../../src/formats/importing/partial-import.ts';
import { answer, kbOf } from '../engine/support.ts';
import { model } from './dmn.ts';

export const exported = (format, source) => exportAs(format, kbOf(source).toJSON(), 'rules');

export async function imported(content) {
  const result = await importRules(typeof content === 'string' ? content : JSON.stringify(content));
  expect(formatted(result.rules)).toBe(result.rules);
  const kb = kbOf(result.rules);
  return {
    ...result,
    kb,
    valuesFor: (facts = {}) => kb.decide(facts).values,
    lost: result.losses.map(({ element }) => element),
  };
}

export const LOST = 'listed as a loss';

/** What the decision `Out` of a DMN model with these elements comes to, unless it was left out. */
export async function outcomeOf(elements, facts) {
  const { kb, lost } = await imported(model(...elements));
  return lost.includes('decision `Out`') ? LOST : answer(kb, 'Out', facts);
}
