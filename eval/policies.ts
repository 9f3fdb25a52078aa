import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isDeclaration, statementsOf } from '../src/language/statements.ts';
import type { Source } from '../src/language/syntax/diagnostic.ts';

const FOLDER = fileURLToPath(new URL('policies', import.meta.url));

/** A model is given the policy and the vocabulary, so that its draft and the answers share names. It never sees the answers. */
export interface Trial {
  id: string;
  policy: Source;
  vocabulary: Source;
  answers: Source;
}

const read = (...path: string[]): string => readFileSync(join(...path), 'utf8').replace(/\r\n?/g, '\n');

/** Published policies with public answers. All that they need is in the corpora. */
const REAL = ['airline', 'tax'];

/** Its vocabulary is the declarations of the rules that come with it. */
function realTrial(id: string, folder: string): Trial | undefined {
  if (!existsSync(join(folder, 'policy.md'))) return undefined;
  const statements = statementsOf({ path: '', text: read(folder, `${id}.rules`) });
  const declarations = statements.flatMap(({ kind, text }) => (isDeclaration(kind) ? `${text}\n` : []));
  return {
    id,
    policy: { path: 'policy.md', text: read(folder, 'policy.md') },
    vocabulary: { path: 'vocabulary.rules', text: declarations.join('') },
    answers: { path: 'answers.cases.json', text: read(folder, `${id}.cases.json`) },
  };
}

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
      answers: { path: 'answers.cases.yaml', text: read(FOLDER, id, 'answers.cases.yaml') },
    };
  });
  trials.push(...REAL.flatMap((id) => realTrial(id, join(corpora, 'real', id)) ?? []));
  return { trials, absent: [...ids, ...REAL].filter((id) => !trials.some((trial) => trial.id === id)) };
}
