import type { Citation } from '../../../../src/kb/model.ts';
import { printExpression, printText } from '../../../../src/kb/print.ts';
import type { Addition } from '../workers/check-addition.ts';
import { BLANK_CONDITION, type ConditionForm, conditionFrom, joined } from './condition-form.ts';
import { BLANK_RULE, sourceLines } from './rule-form.ts';
import type { Subjects } from './subjects.ts';
import { IncompleteForm } from './typed-values.ts';

export interface RequirementForm {
  title: string;
  join: 'and' | 'or';
  conditions: ConditionForm[];
  source: Citation;
}

export const BLANK_REQUIREMENT: RequirementForm = {
  title: '',
  join: 'and',
  conditions: [BLANK_CONDITION],
  source: BLANK_RULE.source,
};

export function requirementAddition(
  { title, join, conditions, source }: RequirementForm,
  subjects: Subjects,
): Addition {
  if (!title.trim()) throw new IncompleteForm('Say what must be so.');
  const test = joined(
    join,
    conditions.map((each, at) => conditionFrom(each, subjects, `condition ${at + 1}`)),
  );
  if (!test) throw new IncompleteForm('Add a condition.');
  const lines = [`require ${printText(title.trim())} ${printExpression(test)}`, ...sourceLines(source)];
  return { declared: [], rules: lines.join('\n') };
}
