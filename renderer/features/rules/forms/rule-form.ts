import type { Citation, CompiledKb, Expression, Field, Type } from '../../../../src/kb/model.ts';
import { printExpression, printName, printSource, printText } from '../../../../src/kb/print.ts';
import { labelOf } from '../../../../src/kb/text.ts';
import { isCompound } from '../../../../src/kb/types.ts';
import { freeName } from '../../../../src/language/editing/write-declarations.ts';
import { ticked } from '../../../../src/util/wording.ts';
import type { Addition } from '../workers/check-addition.ts';
import {
  BLANK_CONDITION,
  BLANK_OPERAND,
  type CalculationStep,
  type ConditionForm,
  calculated,
  conditionFrom,
  itemTest,
  joined,
  type Operand,
  operandFrom,
  operation,
  subjectAt,
} from './condition-form.ts';
import { BLANK_FIELD, choicesIn, type FieldForm, fieldFrom } from './field-form.ts';
import { type Subjects, subjectsOf } from './subjects.ts';
import { IncompleteForm, nameFrom } from './typed-values.ts';

/** The target that stands for a new output. It cannot clash with a name, since no name has a backtick. */
export const NEW_OUTPUT = '`new';

export interface ConclusionForm {
  /** A variable's name, or `NEW_OUTPUT`. */
  target: string;
  output: FieldForm;
  action: 'set' | 'add';
  value: Operand;
  steps: CalculationStep[];
  /** A list, if the amount is added once for each of its items that meets `inner`. */
  forEach: string;
  inner: ConditionForm[];
}

export interface RuleForm {
  title: string;
  applies: 'all' | 'any' | 'always' | 'default';
  conditions: ConditionForm[];
  conclusions: ConclusionForm[];
  overrides: string[];
  source: Citation;
}

export const BLANK_CONCLUSION: ConclusionForm = {
  target: '',
  output: BLANK_FIELD,
  action: 'set',
  value: BLANK_OPERAND,
  steps: [],
  forEach: '',
  inner: [],
};

export const BLANK_RULE: RuleForm = {
  title: '',
  applies: 'all',
  conditions: [BLANK_CONDITION],
  conclusions: [BLANK_CONCLUSION],
  overrides: [],
  source: { file: '', quote: '' },
};

/** The choices in a rule form. They are worked out once, so that typing stays quick in a large project. */
export interface FormOptions {
  subjects: Subjects;
  lists: Subjects;
  /** The variables that a form can conclude. */
  targets: ReadonlyMap<string, Field>;
  totals: ReadonlySet<string>;
  /** For each variable, the labels of the named rules and tables that conclude it, by name. */
  rivals: ReadonlyMap<string, ReadonlyMap<string, string>>;
  ruleNames: ReadonlySet<string>;
  variableNames: ReadonlySet<string>;
}

export const itemOf = (type: Type): Type => (type.kind === 'list' ? type.item : type);

export function formOptionsOf(kb: Pick<CompiledKb, 'inputs' | 'variables' | 'tables' | 'rules'>): FormOptions {
  const [totals, defined] = [new Set<string>(), new Set<string>()];
  const rivals = new Map<string, Map<string, string>>();
  const tables = new Map(kb.tables.map((table) => [table.name, table.title]));
  for (const { id, kind, table, title, conclusions } of kb.rules) {
    const name = table ?? (kind === 'rule' && !/ rule \d+′*$/.test(id) ? id : undefined);
    for (const { variable, action } of conclusions) {
      if (action === 'add') totals.add(variable);
      if (kind === 'define') defined.add(variable);
      if (!name) continue;
      const label = labelOf({ name, label: table ? tables.get(table) : title });
      rivals.set(variable, (rivals.get(variable) ?? new Map()).set(name, label));
    }
  }
  const targets = kb.variables.filter(({ name, type }) => !defined.has(name) && !isCompound(itemOf(type)));
  const subjects = subjectsOf(kb);
  return {
    subjects,
    lists: new Map([...subjects].filter(([, { type }]) => type.kind === 'list')),
    targets: new Map(targets.map((variable) => [variable.name, variable])),
    totals,
    rivals,
    ruleNames: new Set([...kb.rules.map(({ id }) => id), ...tables.keys()]),
    variableNames: new Set([...kb.inputs, ...kb.variables].map(({ name }) => name)),
  };
}

/** The type of what a conclusion is about, as far as the form says yet. */
export function targetType({ target, output }: ConclusionForm, { targets }: FormOptions): Type | undefined {
  if (target !== NEW_OUTPUT) return targets.get(target)?.type;
  if (output.kind !== 'choice') return { kind: output.kind === 'whole' ? 'number' : output.kind } as Type;
  return { kind: 'text', choices: [...new Set(choicesIn(output))] };
}

/** The rules that this one could override: those that conclude something that it does. */
export const rivalsOf = ({ conclusions }: RuleForm, { rivals }: FormOptions): Map<string, string> =>
  new Map(conclusions.flatMap(({ target }) => [...(rivals.get(target) ?? [])]));

function amountFrom(form: ConclusionForm, type: Type, subjects: Subjects, what: string): Expression {
  // The start of a calculation need not keep to the limits of its result.
  const start: Type = form.steps.length > 0 ? { kind: 'number' } : itemOf(type);
  const amount = calculated(operandFrom(form.value, start, subjects, what), form.steps, subjects, what);
  if (form.action !== 'add' || !form.forEach) return amount;
  const list = subjectAt(subjects, form.forEach, what);
  const { item, test: where } = itemTest(list, form.inner, subjects, what);
  const counted: Expression = where
    ? { kind: 'each', item, list: list.expression, where, value: { kind: 'local', name: item } }
    : list.expression;
  return operation('*', amount, { kind: 'call', name: 'count', args: [counted] });
}

function targetOf(form: ConclusionForm, { targets, variableNames }: FormOptions, what: string): Field {
  const field =
    form.target === NEW_OUTPUT ? fieldFrom(form.output, new Map(), 'the new output') : targets.get(form.target);
  if (!field) throw new IncompleteForm(`Pick what ${what} is about.`);
  if (form.target === NEW_OUTPUT && variableNames.has(field.name))
    throw new IncompleteForm(`The rules already have ${ticked(field.name)}. Pick it, or choose another label.`, true);
  return field;
}

const MAX_LINE_LENGTH = 110;

export function ruleAddition(form: RuleForm, options: FormOptions): Addition {
  const { subjects, ruleNames } = options;
  const { applies, source } = form;
  const title = form.title.trim();
  if (!title && applies !== 'default') throw new IncompleteForm('Give the rule a title.');
  const tests = (applies === 'all' || applies === 'any' ? form.conditions : []).map((condition, at) =>
    conditionFrom(condition, subjects, `condition ${at + 1}`),
  );
  const declared: Addition['declared'] = [];
  const conclusions = form.conclusions.map((each, at) => {
    const what = `conclusion ${at + 1}`;
    const conclusion = applies === 'default' ? { ...each, action: 'set' as const } : each;
    const field = targetOf(conclusion, options, what);
    if (conclusion.target === NEW_OUTPUT) declared.push({ role: 'output', field });
    const [name, value] = [printName(field.name), printExpression(amountFrom(conclusion, field.type, subjects, what))];
    return conclusion.action === 'add' ? `add ${value} to ${name}` : `${name} = ${value}`;
  });
  const cited = source.quote.trim() ? [`  ${printSource(source)}`] : [];
  if (applies === 'default')
    return { declared, rules: conclusions.flatMap((each) => [`default ${each}`, ...cited]).join('\n') };

  const word = applies === 'any' ? 'or' : 'and';
  const when = joined(word, tests);
  const inOneLine = when && printExpression(when);
  const rivals = rivalsOf(form, options);
  const overridden = form.overrides.filter((name) => rivals.has(name)).map(printName);
  const lines = [
    `rule ${printName(freeName(nameFrom(title) || 'rule', ruleNames))} ${printText(title)}`,
    ...(inOneLine
      ? [`  when ${inOneLine.length > MAX_LINE_LENGTH ? tests.map(printExpression).join(`\n    ${word} `) : inOneLine}`]
      : []),
    ...conclusions.map((each) => `  then ${each}`),
    ...(overridden.length > 0 ? [`  overrides ${overridden.join(', ')}`] : []),
    ...cited,
  ];
  return { declared, rules: lines.join('\n') };
}
