import type { Citation, CompiledKb, Variable } from '../../../../src/kb/model.ts';
import { printExpression } from '../../../../src/kb/print.ts';
import { isCompound } from '../../../../src/kb/types.ts';
import type { Addition } from '../workers/check-addition.ts';
import { BLANK_OPERAND, type CalculationStep, type Operand, valueFrom } from './calculation-form.ts';
import { asOfAmendments, BLANK_RULE, type FormOptions, sourceLines } from './rule-form.ts';
import { constantFrom, IncompleteForm } from './typed-values.ts';

export interface PeriodForm {
  variable: string;
  from: string;
  asOf: string;
  value: Operand;
  steps: CalculationStep[];
  source: Citation;
}

export const BLANK_PERIOD: PeriodForm = {
  variable: '',
  from: '',
  asOf: '',
  value: BLANK_OPERAND,
  steps: [],
  source: BLANK_RULE.source,
};

/** The values of the whole case that a `define` gives, and that a form can write. */
export function definedIn({ rules, variables }: Pick<CompiledKb, 'rules' | 'variables'>): Variable[] {
  const defined = new Set(
    rules.flatMap(({ kind, conclusions }) => (kind === 'define' ? conclusions[0]?.variable : [])),
  );
  return variables.filter(({ name, list, type }) => defined.has(name) && !list && !isCompound(type));
}

export function periodAddition(form: PeriodForm, target: Variable | undefined, options: FormOptions): Addition {
  if (!target) throw new IncompleteForm('Pick the value that changes.');
  const from = printExpression(constantFrom(form.from, { kind: 'date' }, 'the date from which it changes'));
  const value = printExpression(valueFrom(form, target.type, options.subjects, 'the new period'));
  const text = [`from ${from}: ${value}`, ...sourceLines(form.source)].join('\n');
  const amendments = [
    ...asOfAmendments(form.asOf, options),
    { kind: 'period', variable: target.name, from, text } as const,
  ];
  return { declared: [], rules: '', amendments };
}
