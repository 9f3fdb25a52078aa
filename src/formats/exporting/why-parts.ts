/** What the report and the studio's tree both need to know of a `Why`. */
import { ruleInWords } from '../../engine/why/text.ts';
import type { Why, WhyRule, WhyStep } from '../../engine/why/why.ts';
import { capitalised } from '../../util/wording.ts';

/** As it stands after "by". */
export const nameOf = (rule: WhyRule): string => ruleInWords(rule) ?? (rule.isDefault ? 'default' : 'its definition');

/** For a rule that has a line of its own, as one of several. */
export const headingOf = (rule: WhyRule): string => capitalised(`${rule.item ? `${rule.item}: ` : ''}${nameOf(rule)}`);

/** The sentences of the summary that say more than the label and value of a result, such as a verdict. */
export function remarksIn({ summary, results, steps }: Why): string[] {
  const subjects = results.map((at) => steps[at]?.label.split(': ')[0]);
  return summary.filter((sentence) =>
    subjects.every((subject) => !sentence.startsWith(`${subject} `) && !sentence.startsWith(`${subject}: `)),
  );
}

/** Whether its rules are the lines of a sum that can be ruled off. A note tells of amounts that are left out. */
export const isSum = ({ kind, status, rules, notes }: WhyStep): boolean =>
  kind === 'total' && status === 'decided' && rules.length > 1 && notes.length === 0;

/** A key that is in no row may be mistyped, so it is told beside the result, however deep the step lies. */
export const missingRowsIn = ({ steps }: Why): string[] =>
  steps.flatMap(({ label, status, value, missingRow }) =>
    missingRow ? `${label} ${status === 'none' ? 'has no value' : `is ${value} by default`}, as ${missingRow}.` : [],
  );
