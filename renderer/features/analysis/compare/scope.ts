/** Which cases a comparison is about: all, those on one side of a date, or those that meet a written condition. */
import { named } from '../../../../src/kb/build-expressions.ts';
import type { CompiledKb, Expression, Field } from '../../../../src/kb/model.ts';
import { printExpression } from '../../../../src/kb/print.ts';
import { labelOf } from '../../../../src/kb/text.ts';
import { fieldsOf } from '../../../../src/kb/types.ts';
import { readTypedText } from '../../../kit/values/read-typed.ts';

export const ALL_CASES = '';
export const WRITTEN = 'written';

export interface Scope {
  /** `ALL_CASES`, `WRITTEN`, or a condition that lacks only its date, such as `loss_date <`. */
  test: string;
  date: string;
  written: string;
}

const datesAmong = (
  fields: readonly Field[],
  owner?: { value: Expression; label: string },
): { name: string; label: string }[] =>
  fields.flatMap((field) => {
    const value: Expression = owner ? { kind: 'field', of: owner.value, name: field.name } : named(field.name);
    const label = owner ? `${owner.label}: ${labelOf(field)}` : labelOf(field);
    return field.type.kind === 'date'
      ? { name: printExpression(value), label }
      : datesAmong(fieldsOf(field.type), { value, label });
  });

/** Two for each date among the inputs. The one that decides what is in force comes first. */
export function dateTestsOf({ inputs, asOf }: CompiledKb): [test: string, words: string][] {
  const isAsOf = (name: string) => Number(!!asOf && printExpression(asOf) === name);
  return datesAmong(inputs)
    .sort((a, b) => isAsOf(b.name) - isAsOf(a.name))
    .flatMap(({ name, label }): [string, string][] => [
      [`${name} <`, `${label} before`],
      [`${name} >=`, `${label} from`],
    ]);
}

/** The last day on which a dated rule or value begins, which is the likeliest to be asked about. */
export const lastChangeIn = ({ rules }: CompiledKb): string =>
  rules.reduce((last, { inForce }) => (inForce?.from && inForce.from > last ? inForce.from : last), '');

/** The scope in the rule language, or undefined for all cases. Throws if it is not filled in. */
export function conditionOf({ test, date, written }: Scope): string | undefined {
  if (test === ALL_CASES) return undefined;
  if (test === WRITTEN) return written;
  const { value, problem } = readTypedText(date, { kind: 'date' });
  if (typeof value === 'string') return `${test} ${value}`;
  throw new Error(`Fill in the date as year-month-day, like 2027-01-01. ${problem ?? ''}`.trim());
}
