import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { claiming } from './consult/stories.ts';
import { scratch } from './disk/scratch.ts';

const saved = (id) => readFileSync(`eval/replies/${id}.1.txt`, 'utf8');

function scoresOf(folder, part = 'drafts') {
  const args = ['--import', 'tsx', 'eval/run.ts', '--replies', folder, '--corpora', 'absent', '--only', part, '--json'];
  const { scores, stories } = JSON.parse(spawnSync(process.execPath, args, { encoding: 'utf8' }).stdout);
  return Object.fromEntries([...scores, ...stories].map((score) => [score.id, score]));
}

test('the saved model-written replies compile, quote truly and get every case right', () => {
  const scores = Object.values(scoresOf('eval/replies'));
  expect(scores).toHaveLength(5);
  for (const score of scores)
    expect(score).toMatchObject({ compilesAtOnce: true, quotesFound: score.quotes, wrong: 0, open: 0 });
});

test('a wrong figure, a slip and a repair each show in the scores', () => {
  const slipped = (id) => saved(id).replace(/^ {2}when /m, '  when when ');
  const scores = scoresOf(
    scratch({
      'water-rates.1.txt': saved('water-rates').replace('| 14.00', '| 15.00'),
      'pet-insurance.1.txt': slipped('pet-insurance'),
      'study-bursary.1.txt': slipped('study-bursary'),
      'study-bursary.2.txt': saved('study-bursary'),
    }),
  );
  expect(scores['water-rates'].wrong).toBeGreaterThan(0);
  expect(scores['pet-insurance']).toMatchObject({ compiles: false, right: 0, wrong: 0, open: 26 });
  expect(scores['study-bursary']).toMatchObject({ compilesAtOnce: false, compiles: true, repairs: 1, right: 29 });
});

test('the saved model-written readings of the stories lead to no wrong fact or decision', () => {
  const scores = Object.values(scoresOf('eval/replies/stories', 'stories'));
  expect(scores).toHaveLength(20);
  for (const score of scores)
    expect(score).toMatchObject({ facts: { wrong: 0, invented: 0 }, engine: { wrong: 0, open: 0 } });
});

test('a wrong, an invented, a missed and a rejected fact each show in the scores', () => {
  const claims = [
    ["I don't walk", 'walks', 'yes'],
    ['I drink', 'eats', 'yes'],
    ['I sip', 'drinks', 'yes'],
  ];
  const folder = scratch({
    'singing-sitting.facts.txt': claiming(claims),
    'singing-sitting.decision.txt': '{"must_sing": "unknown"}',
  });
  expect(scoresOf(folder, 'stories')['singing-sitting']).toMatchObject({
    facts: { right: 0, wrong: 1, invented: 1, missed: 1, rejected: 1 },
    engine: { right: 0, wrong: 1, open: 0 },
    alone: { right: 0, wrong: 0, open: 1 },
  });
});
