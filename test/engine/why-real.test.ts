// The outside policies are read in place, when they are there.
import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { kbOf } from './support.ts';
import { expectSoundWhy } from './why-laws.ts';

const REAL = '../shared/corpora/real';

test.skipIf(!existsSync(REAL)).each([
  ['airline', 60],
  ['tax', 150],
])(
  'the why of each %s case takes at most %i lines',
  (name, most) => {
    const read = (ending: string) => readFileSync(`${REAL}/${name}/${name}${ending}`, 'utf8');
    const kb = kbOf(read('.rules'));
    const cases = JSON.parse(read('.cases.json')).filter(({ facts }) => (facts.bags?.length ?? 0) <= 4);
    const lengths = cases.map(({ facts }) => expectSoundWhy(kb, facts).text.split('\n').length);
    expect(cases.length).toBeGreaterThan(10);
    expect(Math.max(...lengths)).toBeLessThanOrEqual(most);
  },
  120_000,
);
