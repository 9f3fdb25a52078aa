import { operation } from '../../../../src/kb/build-expressions.ts';
import { markOf } from '../../../../src/kb/marks.ts';
import type { Comparison, Expression, Type } from '../../../../src/kb/model.ts';
import { printChoices, printPercent } from '../../../../src/kb/print.ts';
import {
  BLANK_OPERAND,
  type CalculationStep,
  calculated,
  type Operand,
  operandFrom,
  subjectAt,
} from './calculation-form.ts';
import { itemNameOf, type Subject, type Subjects, subjectsInside } from './subjects.ts';
import { IncompleteForm } from './typed-values.ts';

export interface ConditionForm {
  subject: string;
  steps: CalculationStep[];
  test: Test;
  value: Operand;
  upper: Operand;
  choices: string[];
  /** What an item must meet, when the subject is a list. */
  inner: ConditionForm[];
}

export const BLANK_CONDITION: ConditionForm = {
  subject: '',
  steps: [],
  test: '=',
  value: BLANK_OPERAND,
  upper: BLANK_OPERAND,
  choices: [],
  inner: [],
};

const EQUALITY = { '=': 'is', '!=': 'is not' };
const NUMBERS = { '>': 'is more than', '>=': 'is at least', '<': 'is less than', '<=': 'is at most' };
const MOMENTS = { '<': 'is before', '<=': 'is on or before', '>': 'is after', '>=': 'is on or after' };
const RANGE = { between: 'is from … to …' };
const CHOICES = { in: 'is one of', 'not in': 'is none of' };
const TEXTS = { contains: 'contains', starts_with: 'starts with', ends_with: 'ends with' };
const ANSWERS = { yes: 'is yes', no: 'is not yes' };
const ITEMS = { any: 'has an item where', all: 'has only items where', 'not any': 'has no item where' };
const PRESENCE = { some: 'has a value', none: 'has no value' };

type Group = typeof EQUALITY & typeof NUMBERS & typeof RANGE & typeof CHOICES & typeof TEXTS;
export type Test = keyof (Group & typeof ANSWERS & typeof ITEMS & typeof PRESENCE);

const NEGATIVE: Test[] = ['no', 'not in', 'not any'];

export const choicesOf = (type: Type): string[] | undefined =>
  (type.kind === 'text' || type.kind === 'number') && printChoices(type) ? type.choices : undefined;

/** Each choice with its words, which for a percentage are not its value. */
export const choiceOptionsOf = (type: Type): [string, string][] | undefined =>
  choicesOf(type)?.map((choice) => [
    choice,
    type.kind === 'number' && type.unit === 'percent' ? printPercent(choice) : choice,
  ]);

/** The tests that make sense for a subject, with their words. The first is the usual one. */
export function testsFor({ type, isConcluded }: Subject): Partial<Record<Test, string>> {
  const own = {
    boolean: ANSWERS,
    number: choicesOf(type) ? { ...EQUALITY, ...CHOICES, ...NUMBERS } : { ...NUMBERS, ...RANGE, ...EQUALITY },
    text: { ...EQUALITY, ...(choicesOf(type) ? CHOICES : TEXTS) },
    date: { ...MOMENTS, ...RANGE, ...EQUALITY },
    datetime: { ...MOMENTS, ...RANGE, ...EQUALITY },
    list: ITEMS,
    record: {},
    open: {},
  }[type.kind];
  return type.optional || isConcluded ? { ...own, ...PRESENCE } : own;
}

/** What the form must still ask for, once the test is picked. */
export function needsOf(test: Test): 'nothing' | 'value' | 'range' | 'choices' | 'conditions' {
  if (test in ANSWERS || test in PRESENCE) return 'nothing';
  return test in ITEMS ? 'conditions' : test in CHOICES ? 'choices' : test in RANGE ? 'range' : 'value';
}

export const joined = (op: 'and' | 'or', parts: Expression[]): Expression | undefined =>
  parts.length > 1 ? operation(op, ...parts) : parts[0];

/** The name for a list's item, and the test that the inner conditions make of it. */
export function itemTest(list: Subject, inner: ConditionForm[], subjects: Subjects, what: string) {
  const tests = inner.map((each) => conditionFrom(each, subjectsInside(list, subjects), `the item test of ${what}`));
  return { item: itemNameOf(list, subjects), test: joined('and', tests) };
}

export function conditionFrom(form: ConditionForm, subjects: Subjects, what: string): Expression {
  const subject = subjectAt(subjects, form.subject, what);
  const { test } = form;
  const isPercentage = markOf(subject.type).unit === 'percent';
  const result = calculated(subject, form.steps, subjects, what, isPercentage ? subject.type : undefined);
  const tested = result.expression;
  // A multiple of a percentage is still one, though the checker cannot tell.
  const type = choicesOf(subject.type) || (isPercentage && !markOf(result.type).unit) ? subject.type : result.type;
  const operand = (each: Operand) => operandFrom(each, type, subjects, what, subject.label).expression;
  const negated = (holds: Expression) => (NEGATIVE.includes(test) ? operation('not', holds) : holds);
  switch (needsOf(test)) {
    case 'nothing':
      return test in ANSWERS ? negated(tested) : operation(test === 'none' ? '=' : '!=', tested, { kind: 'none' });
    case 'range':
      return operation('between', tested, operand(form.value), operand(form.upper));
    case 'choices': {
      if (form.choices.length === 0) throw new IncompleteForm(`Tick the choices of ${what}.`);
      const kind = subject.type.kind === 'number' ? 'number' : 'text';
      return negated(operation('in', tested, { kind: 'list', items: form.choices.map((value) => ({ kind, value })) }));
    }
    case 'conditions': {
      const { item, test: value } = itemTest(subject, form.inner, subjects, what);
      if (!value) throw new IncompleteForm(`Say what an item must meet in ${what}.`);
      const each: Expression = { kind: 'each', item, list: tested, value };
      return negated({ kind: 'call', name: test === 'all' ? 'all' : 'any', args: [each] });
    }
    case 'value':
      return test in TEXTS
        ? { kind: 'call', name: test, args: [tested, operand(form.value)] }
        : operation(test as Comparison, tested, operand(form.value));
  }
}
