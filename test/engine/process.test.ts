import { expect, test } from 'vitest';
import { kbOf } from './support.ts';

const SOURCE = `
  knowledge base library
  record Card
    catégorie: text
  input due: date
  input rate: number
  input card: Card
  input waivers: list of optional number
  define fine = max(0, days_between(due, today)) * rate
  define category = card.catégorie
  define waived = count(waiver for waiver in waivers where waiver is not none)`;
const kb = kbOf(SOURCE);
const overdue = () => kb.start({ due: '2025-03-01', rate: 0.2 }, { goal: 'fine', today: '2025-03-04' });
const stateOf = ({ state, message }) => `${state} ${message}`;

test('a process starts, stops for a fact, and resumes elsewhere with its goal and its day', () => {
  const process = kb.start({ due: '2025-03-01' }, { goal: 'fine=0.6', today: '2025-03-04' });
  expect(stateOf(process)).toBe('INITIALIZED NONE');
  expect(process.run().missing).toEqual(['rate']);

  const resumed = kbOf(SOURCE).resume(JSON.stringify(process));
  expect(stateOf(resumed)).toBe('STOPPED MISSING_VALUES');
  expect(resumed.set({ rate: 0.2 }).run().values).toEqual({ fine: 0.6 });
  expect(stateOf(resumed)).toBe('FINISHED PASSED');
});

test.each([
  ['changing a fact', (process) => process.set({ rate: 1 }), { fine: 3 }, []],
  ['forgetting a fact', (process) => process.forget('rate'), {}, ['rate']],
  ['a reset', (process) => process.reset(), { fine: 0.6 }, []],
  ['clearing', (process) => process.clear(), {}, ['due', 'rate', 'today']],
])('%s drops the last decision', (_, change, values, missing) => {
  const process = overdue();
  process.run();
  change(process);
  expect([stateOf(process), process.decision]).toEqual(['INITIALIZED NONE', undefined]);
  expect([process.run().values, process.run().missing.toSorted()]).toEqual([values, missing]);
});

test('a refused fact changes nothing', () => {
  const process = overdue();
  expect(() => process.set({ rate: 5, due: 'soon' })).toThrow('`due` must be a date');
  expect(() => process.forget('due', 'rat')).toThrow('`rat` is not an input; the closest name is `rate`');
  expect(process.run().values).toEqual({ fine: 0.6 });
});

test("a process shares nothing with the caller's objects", () => {
  const card = { catégorie: 'adult' };
  const process = kb.start({ card }, { goal: 'category' });
  card.catégorie = 'child';
  process.facts.card.catégorie = 'child';
  expect(process.run().values).toEqual({ category: 'adult' });
});

test('a field is forgotten whichever normal form its name came in', () => {
  const process = kb.start({ card: { ['catégorie'.normalize('NFD')]: 'adult' } }, { goal: 'category' });
  expect(process.forget('card.catégorie').run().missing).toEqual(['card.catégorie']);
});

test('an unknown item is not saved as none', () => {
  const process = kb.start({ waivers: [null, 2] }, { goal: 'waived' }).forget('waivers[2]');
  expect(kb.resume(JSON.stringify(process)).run().missing).toEqual(['waivers[2]']);
});

test('every digit of a fact is resumed', () => {
  const saved = JSON.stringify(overdue().set({ rate: 10000000000000000001n }));
  for (const text of [saved, saved.replace(/\{"\$decimal":"(\d+)"\}/, '$1')]) {
    expect(kb.resume(text).run().toExactJSON()).toContain('"fine":30000000000000000003');
  }
});

test('resuming under changed rules gives the new answer, not the saved one', () => {
  const process = overdue();
  process.run();
  expect(kbOf(SOURCE.replace('* rate', '* rate + 1')).resume(process.toJSON()).decision.values).toEqual({ fine: 1.6 });
});

test.each([
  [{ version: 2 }, 'use a newer Hornbook'],
  [{ format: 'hornbook' }, 'this is not a Hornbook saved process'],
  [{ facts: [] }, 'this saved process is damaged'],
  [{ unknown: [1] }, 'this saved process is damaged'],
  [{ facts: { rate: 'high' } }, '`rate` must be a number'],
  [{ goal: 'fee' }, 'no rule concludes the goal `fee`'],
  [{ knowledgeBase: 'museum' }, 'belongs to the knowledge base `museum`, not `library`'],
])('a saved process with %j is refused', (damage, message) => {
  expect(() => kb.resume({ ...overdue().toJSON(), ...damage })).toThrow(message);
});

test('a saved process that was cut short is refused', () => {
  expect(() => kb.resume(JSON.stringify(overdue()).slice(0, -9))).toThrow('is damaged: it is not valid JSON');
});
