import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { decision, input, literal, model } from '../formats/dmn.ts';
import { FEES, folderWith } from './hornbook.ts';

test.each(['hornbook', 'brr', 'brr-csharp'])('rules go out as %s and come back the same', (format) => {
  const { hornbook } = folderWith({ 'fees.rules': FEES });
  expect(hornbook(`export fees.rules --format ${format} --out out.json`).status).toBe(0);
  expect(hornbook('import out.json --out back.rules').status).toBe(0);
  const fees = [{ age: 17 }, { age: 18, member: true }, { age: 18, member: false }].map(
    (facts) => JSON.parse(hornbook('run back.rules --facts - --json', JSON.stringify(facts)).stdout).values.fee,
  );
  expect(fees).toEqual([0, 5, 10]);
});

test('a refused export writes nothing', () => {
  const { hornbook, folder } = folderWith({ 'a.rules': 'input a: number\nrule double when a > 0 then b = a * 2' });
  expect(hornbook('export a.rules --format brr --out a.json')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('`double`'),
  });
  expect(existsSync(join(folder, 'a.json'))).toBe(false);
});

test('import lists what it left out, and replaces rules only when told to', () => {
  const { hornbook, read } = folderWith({
    'a.dmn': model(input('N', 'number'), decision('Twice', literal('N * 2')), decision('Log', literal('log(N)'))),
    'a.rules': FEES,
  });
  expect(hornbook('import a.dmn --out a.rules')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--force'),
  });
  expect(read('a.rules')).toBe(FEES);
  const { status, stdout } = hornbook('import a.dmn --out a.rules --force --json');
  expect([status, JSON.parse(stdout)]).toMatchObject([
    1,
    { written: ['a.rules'], losses: [{ element: 'decision `Log`' }] },
  ]);
  expect(read('a.rules')).toContain('define Twice = N * 2');
});

test('an export with a table kept in a sheet is imported with its rows beside it, and replaces no other file', () => {
  const rules = 'input code: text\ntable rates from "rates.csv"\n  | code | -> rate |';
  const original = 'Code,Rate,Note\n01,5,keep me\n';
  const { folder, hornbook, read } = folderWith({
    'a.rules': rules,
    'rates.csv': original,
    'new/facts.json': '{"code": "01"}',
  });
  hornbook('export a.rules --out a.json');
  expect(hornbook('import a.json --out b.rules --force').stderr).toContain('would replace this file');
  expect([existsSync(join(folder, 'b.rules')), read('rates.csv')]).toEqual([false, original]);
  expect(hornbook('import a.json --out new/b.rules').status).toBe(0);
  expect(JSON.parse(hornbook('run new/b.rules --facts new/facts.json --json').stdout).values).toEqual({
    rate: 5,
  });
  expect(hornbook('import a.json').stdout).toMatch(/\| "01" +\| 5 +\|/);
});
