/** A case may expect that a `require` refuses its facts. */
import { cellText, trimmed } from '../data/values/cell-text.ts';
import { readBoolean } from '../data/values/scalars.ts';
import type { CompiledKb } from '../kb/model.ts';
import { nearest, sameText } from '../kb/text.ts';
import { listed } from '../util/wording.ts';
import { type Case, type CaseDifference, expectsSomething } from './case.ts';

/** The case with what was written under its `refused`, or with the problem that this gives. */
export function withRefusal(testCase: Case, written: unknown, { requirements = [] }: CompiledKb): Case {
  const text = trimmed(cellText(written));
  const titles = requirements.map(({ title = '' }) => title);
  const answer = readBoolean(text, { kind: 'boolean' });
  const refused =
    titles.find((title) => sameText(title, text)) ?? ('value' in answer ? answer.value === true : undefined);
  if (text === '' || refused === false) return testCase;
  const closest = nearest(text, titles);
  const problem = !refused
    ? `no \`require\` has the title “${text}”${closest ? `; the closest is “${closest}”` : ''}`
    : expectsSomething(testCase) &&
      'facts that are refused have no results, so a case with `refused` can expect nothing else';
  return problem ? { ...testCase, problems: [...testCase.problems, problem] } : { ...testCase, refused };
}

/** `titles` are those of the requirements that the facts break. */
export function judgeRefusal(expected: string | true, titles: string[]): CaseDifference | undefined {
  if (expected === true ? titles.length > 0 : titles.includes(expected)) return undefined;
  const wanted = `expected the facts to be refused${expected === true ? '' : ` by “${expected}”`}`;
  const found = titles.length > 0 ? `refused by ${listed(titles.map((title) => `“${title}”`))}` : 'accepted';
  return { kind: 'refused', expected, actual: titles, message: `${wanted}, but they were ${found}` };
}
