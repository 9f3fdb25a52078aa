import { Blocks } from '../../../../src/kb/blocks.ts';
import { operation } from '../../../../src/kb/build-expressions.ts';
import type { Citation, CompiledKb, Expression, Field, Type, Variable } from '../../../../src/kb/model.ts';
import { printExpression, printName, printSource, printText } from '../../../../src/kb/print.ts';
import { labelOf, ownNameOf } from '../../../../src/kb/text.ts';
import { fieldsOf, isCompound, itemOrSelf } from '../../../../src/kb/types.ts';
import type { Amendment } from '../../../../src/language/editing/amend.ts';
import { itemsOf, type ListChoice } from '../../../../src/language/editing/item-lists.ts';
import { declarationOf, freeName, inBlocks, type Loop } from '../../../../src/language/editing/write-declarations.ts';
import { ticked } from '../../../../src/util/wording.ts';
import type { Addition } from '../workers/check-addition.ts';
import { BLANK_OPERAND, type CalculationStep, type Operand, subjectAt, valueFrom } from './calculation-form.ts';
import { BLANK_CONDITION, type ConditionForm, conditionFrom, itemTest, joined } from './condition-form.ts';
import { BLANK_FIELD, choicesIn, type FieldForm, fieldFrom, numberTypeOf } from './field-form.ts';
import { type Subjects, subjectsOf } from './subjects.ts';
import { constantFrom, IncompleteForm, nameFrom } from './typed-values.ts';

/** The target that stands for a new output. It cannot clash with a name, since no name has a backtick. */
export const NEW_OUTPUT = '`new';

export interface ConclusionForm {
  /** A variable's name, or `NEW_OUTPUT`. */
  target: string;
  output: FieldForm;
  action: 'set' | 'add';
  value: Operand;
  /** Set once the user has asked for a choice that the variable does not have yet. */
  newChoice?: string | undefined;
  steps: CalculationStep[];
  /** A list, if the amount is added once for each of its items that meets `inner`. */
  forEach: string;
  inner: ConditionForm[];
}

export interface RuleForm {
  title: string;
  /** The list for each of whose items the rule is, or the empty text for the whole case. */
  list: string;
  applies: 'all' | 'any' | 'always' | 'default';
  conditions: ConditionForm[];
  conclusions: ConclusionForm[];
  overrides: string[];
  because: string;
  /** The first and last day in force. Either may be empty. */
  from: string;
  to: string;
  asOf: string;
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
  list: '',
  applies: 'all',
  conditions: [BLANK_CONDITION],
  conclusions: [BLANK_CONCLUSION],
  overrides: [],
  because: '',
  from: '',
  to: '',
  asOf: '',
  source: { file: '', quote: '' },
};

/** The choices in a rule form. They are worked out once, so that typing stays quick in a large project. */
export interface FormOptions {
  /** The blocks that the rule is to stand in. */
  loops: Loop[];
  subjects: Subjects;
  lists: Subjects;
  /** The variables that a form can conclude. */
  targets: ReadonlyMap<string, Variable>;
  totals: ReadonlySet<string>;
  /** For each variable, the labels of the named rules and tables that conclude it, by name. */
  rivals: ReadonlyMap<string, ReadonlyMap<string, string>>;
  ruleNames: ReadonlySet<string>;
  variableNames: ReadonlySet<string>;
  /** While the rules do not say which date decides: those that could, and a name for the rules, which that takes. */
  asOf: { dates: [key: string, label: string][]; name: string } | undefined;
}

export type FormKb = Pick<CompiledKb, 'name' | 'asOf' | 'inputs' | 'variables' | 'tables' | 'rules' | 'blocks'>;

export function formOptionsOf(kb: FormKb, list?: ListChoice): FormOptions {
  const blocks = new Blocks(kb.blocks);
  const items = itemsOf(kb, list?.loops ?? []);
  const [totals, defined] = [new Set<string>(), new Set<string>()];
  const rivals = new Map<string, Map<string, string>>();
  const tables = new Map(kb.tables.map((table) => [table.name, table.title]));
  for (const { id, kind, table, title, block, conclusions } of kb.rules) {
    const name = table ?? (kind === 'rule' && !/ rule \d+′*$/.test(id) ? id : undefined);
    for (const { variable, action } of conclusions) {
      if (action === 'add') totals.add(variable);
      if (kind === 'define') defined.add(variable);
      if (!name || blocks.of({ block })?.itemList.name !== list?.name) continue;
      const label = labelOf({ name, label: table ? tables.get(table) : title });
      rivals.set(variable, (rivals.get(variable) ?? new Map()).set(name, label));
    }
  }
  // A rule for each item concludes its fields, and may add to a total of the whole case.
  const isInReach = (variable: Variable) =>
    variable.list === list?.name || (!variable.list && totals.has(variable.name));
  const targets = kb.variables.filter(
    (each) => isInReach(each) && !defined.has(each.name) && !isCompound(itemOrSelf(each.type)),
  );
  const subjects = subjectsOf(kb, items);
  const dates = [...(kb.asOf ? [] : list ? subjectsOf(kb, []) : subjects)]
    .filter(([, { type }]) => type.kind === 'date' && !type.optional)
    .map(([key, { label }]): [string, string] => [key, label]);
  return {
    loops: list?.loops ?? [],
    subjects,
    lists: new Map([...subjects].filter(([, { type }]) => type.kind === 'list')),
    targets: new Map(targets.map((variable) => [variable.name, variable])),
    totals,
    rivals,
    ruleNames: new Set([...kb.rules.map(({ id }) => id), ...tables.keys()]),
    variableNames: new Set(
      (items[0] ? fieldsOf(items[0].type) : [...kb.inputs, ...kb.variables]).map(({ name }) => name),
    ),
    asOf: kb.asOf ? undefined : { dates, name: kb.name?.replaceAll('`', '') || 'rules' },
  };
}

export function asOfAmendments(date: string, { asOf }: FormOptions): Amendment[] {
  if (asOf && !date) throw new IncompleteForm('Pick the date that decides what is in force.');
  return asOf ? [{ kind: 'as of', date, name: asOf.name }] : [];
}

export const sourceLines = (source: Citation): string[] => (source.quote.trim() ? [`  ${printSource(source)}`] : []);

/** The type of what a conclusion is about, as far as the form says yet. */
export function targetType({ target, output }: ConclusionForm, { targets }: FormOptions): Type | undefined {
  if (target !== NEW_OUTPUT) return targets.get(target)?.type;
  if (output.kind !== 'choice') return numberTypeOf(output) ?? ({ kind: output.kind } as Type);
  return { kind: 'text', choices: [...new Set(choicesIn(output))] };
}

/** The rules that this one could override: those that conclude something that it does. */
export const rivalsOf = ({ conclusions }: RuleForm, { rivals }: FormOptions): Map<string, string> =>
  new Map(conclusions.flatMap(({ target }) => [...(rivals.get(target) ?? [])]));

function amountFrom(form: ConclusionForm, type: Type, subjects: Subjects, what: string): Expression {
  if (form.newChoice !== undefined) return constantFrom(form.newChoice, { kind: 'text' }, `the new choice in ${what}`);
  const amount = valueFrom(form, itemOrSelf(type), subjects, what);
  if (form.action !== 'add' || !form.forEach) return amount;
  const list = subjectAt(subjects, form.forEach, what);
  const { item, test: where } = itemTest(list, form.inner, subjects, what);
  const counted: Expression = where
    ? { kind: 'each', item, list: list.expression, where, value: { kind: 'local', name: item } }
    : list.expression;
  return operation('*', amount, { kind: 'call', name: 'count', args: [counted] });
}

function targetOf(
  form: ConclusionForm,
  { targets, variableNames }: FormOptions,
  what: string,
): Field & { list?: string } {
  const field =
    form.target === NEW_OUTPUT ? fieldFrom(form.output, new Map(), 'the new output') : targets.get(form.target);
  if (!field) throw new IncompleteForm(`Pick what ${what} is about.`);
  if (form.target === NEW_OUTPUT && variableNames.has(field.name))
    throw new IncompleteForm(`The rules already have ${ticked(field.name)}. Pick it, or choose another label.`, true);
  return field;
}

const MAX_LINE_LENGTH = 110;

export function ruleAddition(form: RuleForm, options: FormOptions): Addition {
  const { subjects, ruleNames, loops } = options;
  const item = loops.at(-1)?.item;
  const { applies, source } = form;
  const title = form.title.trim();
  if (!title && applies !== 'default') throw new IncompleteForm('Give the rule a title.');
  const tests = (applies === 'all' || applies === 'any' ? form.conditions : []).map((condition, at) =>
    conditionFrom(condition, subjects, `condition ${at + 1}`),
  );
  const declared: Addition['declared'] = [];
  const amendments: Amendment[] = [];
  const conclusions = form.conclusions.map((each, at) => {
    const what = `conclusion ${at + 1}`;
    const conclusion = applies === 'default' ? { ...each, action: 'set' as const } : each;
    const field = targetOf(conclusion, options, what);
    const isNew = conclusion.target === NEW_OUTPUT;
    if (isNew) declared.push({ role: 'output', field, ...(item && { loops }) });
    if (each.newChoice) amendments.push({ kind: 'choice', variable: field.name, choice: each.newChoice.trim() });
    const name = (item && (isNew || field.list) ? `${printName(item)}.` : '') + printName(ownNameOf(field));
    const value = printExpression(amountFrom(conclusion, field.type, subjects, what));
    return conclusion.action === 'add' ? `add ${value} to ${name}` : `${name} = ${value}`;
  });
  // One brace would start a value to fill in, and two stand for one.
  const because = form.because.trim().replace(/\{|\}\}/g, '$&$&');
  const notes = [...(because ? [`  because ${printText(because)}`] : []), ...sourceLines(source)];
  // The outputs of items are declared in their block.
  const outputs = item ? declared.map((each) => declarationOf(each)) : [];
  const written = (lines: string[]): Addition => ({
    declared,
    amendments,
    rules: inBlocks(loops, [...outputs, ...lines].join('\n')),
  });
  if (applies === 'default') return written(conclusions.flatMap((each) => [`default ${each}`, ...notes]));

  const period = (['from', 'to'] as const)
    .filter((end) => form[end])
    .map((end) => `${end} ${printExpression(constantFrom(form[end], { kind: 'date' }, `the date “${end}”`))}`);
  if (period.length > 0) amendments.push(...asOfAmendments(form.asOf, options));
  const word = applies === 'any' ? 'or' : 'and';
  const when = joined(word, tests);
  const inOneLine = when && printExpression(when);
  const rivals = rivalsOf(form, options);
  const overridden = form.overrides.filter((name) => rivals.has(name)).map(printName);
  const lines = [
    `rule ${printName(freeName(nameFrom(title) || 'rule', ruleNames))} ${printText(title)}`,
    ...(period.length > 0 ? [`  in force ${period.join(' ')}`] : []),
    ...(inOneLine
      ? [`  when ${inOneLine.length > MAX_LINE_LENGTH ? tests.map(printExpression).join(`\n    ${word} `) : inOneLine}`]
      : []),
    ...conclusions.map((each) => `  then ${each}`),
    ...(overridden.length > 0 ? [`  overrides ${overridden.join(', ')}`] : []),
    ...notes,
  ];
  return written(lines);
}
