import { expect, test } from 'vitest';
import { compile } from '../../src/index.ts';
import { guessInput } from '../../src/language/editing/guess-input.ts';
import { quickFixes } from '../../src/language/editing/quick-fix.ts';
import { INPUTS } from './support.ts';

const fixesFor = (line) => quickFixes(compile(`${INPUTS}${line}\n`).diagnostics[0], line);

test.each([
  ['status = employed -> a = 1', 'Put `employed` in quotes', 'status = "employed" -> a = 1'],
  ['name = self employed -> a = 1', 'Put `self employed` in quotes', 'name = "self employed" -> a = 1'],
  [
    'input cabin: one of economy, premium economy',
    'Put the choices in quotes',
    'input cabin: one of "economy", "premium economy"',
  ],
  [
    'input size: one of small, medium or large',
    'Change to "small", "medium", "large"',
    'input size: one of "small", "medium", "large"',
  ],
  ['name = full-time -> a = 1', 'Put `full-time` in quotes', 'name = "full-time" -> a = 1'],
  ['membr -> a = 1', 'Change to `member`', 'member -> a = 1'],
  ['status = "employd" -> a = 1', 'Change to "employed"', 'status = "employed" -> a = 1'],
  ['cuont(amounts) > 1 -> a = 1', 'Change to `count`', 'count(amounts) > 1 -> a = 1'],
  ['input when_due: dat', 'Change to `date`', 'input when_due: date'],
])('%s is mended by “%s”', (line, title, mended) => {
  const [fix] = fixesFor(line);
  expect([fix.title, line.slice(0, fix.from) + fix.text + line.slice(fix.to)]).toEqual([title, mended]);
  expect(compile(`${INPUTS}${mended}\n`).diagnostics).toEqual([]);
});

test.each([
  ['salary > 2000 -> a = 1', 'salary', 'number'],
  ['fraud -> a = 1', 'fraud', 'boolean'],
  ['`Start day` < born -> a = 1', 'Start day', 'date'],
])('in %s, %s can be declared as a %s', (line, name, kind) => {
  expect(fixesFor(line).at(-1)).toMatchObject({ kind: 'declare', name });
  expect(guessInput([{ path: 'a.rules', text: INPUTS + line }], name)).toMatchObject({ name, type: { kind } });
});

test('a name whose uses say nothing of its type is not guessed at', () => {
  expect(guessInput([{ path: 'a.rules', text: `${INPUTS}one = other -> a = 1` }], 'one')).toBeUndefined();
});
