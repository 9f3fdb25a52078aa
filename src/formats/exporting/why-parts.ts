/** What the report and the studio's tree both need to know of a `Why`. */
import { Decision } from '../../engine/decision.ts';
import { outcomeOf } from '../../engine/why/account.ts';
import { figuresOf } from '../../engine/why/figures.ts';
import { missingRowsOf } from '../../engine/why/missing-rows.ts';
import { ruleInWords } from '../../engine/why/text.ts';
import type { Why, WhyRule, WhyStep } from '../../engine/why/why.ts';
import { capitalised, fewOf } from '../../util/wording.ts';

/** As it stands after "by". */
export const nameOf = (rule: WhyRule): string => ruleInWords(rule) ?? (rule.isDefault ? 'default' : 'its definition');

/** For a rule that has a line of its own, as one of several. */
export const headingOf = (rule: WhyRule): string => capitalised(`${rule.item ? `${rule.item}: ` : ''}${nameOf(rule)}`);

/** What the summary says besides the results: the verdict on a hypothesis, or that there are no results. */
export const verdictIn = ({ summary: [first], results }: Why): string | undefined =>
  results.length === 0 || /^(Confirmed|Refuted|Still open): the question/.test(first ?? '') ? first : undefined;

/** The principal reasons, under a heading that names their result. `isSaid` picks those that the reader has seen already. */
export function reasonsIn(why: Why, isSaid: (reason: string) => boolean): { heading: string; reasons: string[] }[] {
  const results = why.results.flatMap((at) => why.steps[at] ?? []);
  const hasValue = results.some(({ status }) => status === 'decided');
  return results.flatMap(({ label, status, value, reasons: all = [] }) => {
    const reasons = why.reasons.filter((reason) => all.includes(reason) && !isSaid(reason));
    const heading = `Principal reasons why ${label} ${status === 'none' ? 'has no value' : `is ${value}`}`;
    return reasons[0] && (status === 'decided' || !hasValue) ? { heading, reasons } : [];
  });
}

/** Whether its rules are the lines of a sum that can be ruled off. A note tells of amounts that are left out. */
export const isSum = ({ kind, status, rules, notes }: WhyStep): boolean =>
  kind === 'total' && status === 'decided' && rules.length > 1 && notes.length === 0;

const missingRowInWords = ({
  label,
  status,
  value,
  missingRow,
}: Pick<WhyStep, 'label' | 'status' | 'value' | 'missingRow'>) =>
  missingRow ? [`${label} ${status === 'none' ? 'has no value' : `is ${value} by default`}, as ${missingRow}.`] : [];

/** A key that is in no row may be mistyped, so it is told beside the result, however deep the step lies. */
export const missingRowsIn = ({ steps }: Why): string[] => steps.flatMap(missingRowInWords);

/** The first few of a whole decision, also of the items that its `Why` leaves out. */
export function missingRowNotes(decision: Decision): string[] {
  const run = Decision.runOf(decision);
  const all = missingRowsOf(run);
  const few = fewOf(all, 5);
  const notes = few.flatMap(({ value, why }) =>
    missingRowInWords({
      label: figuresOf(run.program).labels.ofValue(value),
      status: value.settlement.status,
      value: outcomeOf(value),
      missingRow: why() ?? '',
    }),
  );
  return all.length > few.length
    ? [...notes, `The sheets gave nothing for ${all.length - few.length} more values.`]
    : notes;
}
