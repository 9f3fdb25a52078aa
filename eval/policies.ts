import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Source } from '../src/language/syntax/diagnostic.ts';

const FOLDER = fileURLToPath(new URL('policies', import.meta.url));

/** A model is given the policy and the vocabulary, so that its draft and the answers share names. It never sees the answers. */
export interface Trial {
  id: string;
  policy: Source;
  vocabulary: Source;
  answers: string;
}

const read = (...path: string[]): string => readFileSync(join(...path), 'utf8').replace(/\r\n?/g, '\n');

/** A folder without a policy of its own takes the text of its name from the corpora, and is left out if that is absent. */
export function trialsWith(corpora: string): { trials: Trial[]; absent: string[] } {
  const ids = readdirSync(FOLDER).sort();
  const trials = ids.flatMap((id): Trial | [] => {
    const own = ['policy.md', 'policy.txt'].find((name) => existsSync(join(FOLDER, id, name)));
    const file = own ? join(FOLDER, id, own) : join(corpora, 'policies', `${id}.txt`);
    if (!existsSync(file)) return [];
    return {
      id,
      policy: { path: own ?? 'policy.txt', text: read(file) },
      vocabulary: { path: 'vocabulary.rules', text: read(FOLDER, id, 'vocabulary.rules') },
      answers: read(FOLDER, id, 'answers.cases.yaml'),
    };
  });
  return { trials, absent: ids.filter((id) => !trials.some((trial) => trial.id === id)) };
}
