import { operation, truth } from '../../kb/build-expressions.ts';
import { isEnsure } from '../../kb/ensures.ts';
import { concludedBy, isOperation } from '../../kb/expressions.ts';
import {
  type CompiledKb,
  type Described,
  type Expression,
  type Field,
  type Formula,
  type Rule,
  type Table,
  TODAY,
} from '../../kb/model.ts';
import { printExpression, printName, printText } from '../../kb/print.ts';
import { FieldWriter, indented } from '../../language/editing/write-declarations.ts';
import { groupBy } from '../../util/collections.ts';
import { gridOf } from './write-table.ts';

/** Rules to be written out as text. Their `place` is ignored. */
export interface RulesToWrite extends Omit<CompiledKb, 'format' | 'version' | 'tables'> {
  tables: (Table & { subjects?: Expression[] })[];
}

interface Statement {
  text: string;
  names: string[];
}

/** For a generated rule, which has no sources and no place in a file. */
export const NO_SOURCE: Described = { sources: [], place: { line: 1, column: 1 } };

const LONGEST_CONDITION = 100;

const titled = (opening: string, title: string | undefined): string =>
  title === undefined ? opening : `${opening} ${printText(title)}`;

function withClauses(
  opening: string,
  { about, sources }: Pick<Described, 'about' | 'sources'>,
  label?: string,
  overrides: string[] = [],
): string {
  const clauses = [
    overrides.length > 0 && `overrides ${overrides.map(printName).join(', ')}`,
    label && `label ${printText(label)}`,
    about && `about ${printText(about)}`,
    ...sources.map(({ file, quote }) => `source ${printText(file)} ${printText(quote)}`),
  ];
  return [opening, ...clauses.flatMap((clause) => (clause ? `  ${clause}` : []))].join('\n');
}

function conditionOf({ conditions }: Rule): string {
  const [only = truth(true), second] = conditions;
  const whole = printExpression(second ? operation('and', ...conditions) : only);
  const part = (test: Expression) => printExpression(operation('and', test));
  return second && whole.length > LONGEST_CONDITION ? conditions.map(part).join('\n    and ') : whole;
}

/** Unbracketed, `a = b and c = 1` is refused as two conclusions with the wrong word between them. */
const looksJoined = (value: Expression): boolean =>
  value.kind === 'if' ? looksJoined(value.no) : isOperation(value, 'and', 'or');

function ruleText(rule: Rule): string {
  const { id, kind, title, conditions, conclusions, overrides } = rule;
  const parts = conclusions.map(({ variable, action, value }) =>
    action === 'add'
      ? `add ${printExpression(value)} to ${printName(variable)}`
      : `${printName(variable)} = ${kind !== 'define' && looksJoined(value) ? `(${printExpression(value)})` : printExpression(value)}`,
  );
  if (kind !== 'rule') return withClauses(`${kind} ${parts[0]}`, rule, title);
  const isUnnamed = id.replace(/ rule \d+′*$/, '') === conclusions[0]?.variable && id !== conclusions[0].variable;
  if (isUnnamed) return withClauses(`${conditionOf(rule)} -> ${parts.join(', ')}`, rule, title, overrides);
  const when = conditions.length > 0 ? `\n  when ${conditionOf(rule)}` : '';
  const opening = `${titled(`rule ${printName(id)}`, title)}${when}\n  then ${parts.join(', ')}`;
  return withClauses(opening, rule, undefined, overrides);
}

function ruleStatements({ rules, tables }: RulesToWrite): Statement[] {
  const groups = groupBy(rules, (rule) => rule.table ?? rule.firstMatch ?? rule);
  return [...groups.values()].map((group) => {
    const [first] = group as [Rule];
    const names = concludedBy(group);
    const table = tables.find(({ name }) => name === first.table);
    const isFirstMatch = first.firstMatch !== undefined;
    if (!table) {
      const text = group.map(ruleText).join('\n');
      return { names, text: isFirstMatch ? `first match\n${indented(text)}` : text };
    }
    const opening = `${titled(`table ${printName(table.name)}`, table.title)}${isFirstMatch ? ' first match' : ''}`;
    const grid = indented(gridOf(group, table.subjects).join('\n'));
    return { names, text: `${withClauses(opening, table, undefined, first.overrides)}\n${grid}` };
  });
}

function formulaText(formula: Formula, fields: FieldWriter): string {
  const { name, parameters, body, title } = formula;
  if (isEnsure(formula)) return withClauses(`ensure ${printText(title ?? '')} ${printExpression(body)}`, formula);
  const given = parameters.map(
    (parameter) => `${printName(parameter.name)}: ${fields.type(parameter.type, parameter.name)}`,
  );
  return withClauses(`define ${printName(name)}(${given.join(', ')}) = ${printExpression(body)}`, formula, title);
}

/** The rules as text, leaving undeclared types to be inferred. `namesAt` gives the names that a line's statement defines. */
export function writeRules(outline: RulesToWrite, declares = { inputs: true, outputs: true }) {
  const { name, title, about, inputs, variables, functions } = outline;
  const fields = new FieldWriter();
  const declared = (role: string, all: RulesToWrite['inputs']) =>
    all.map((field) => ({ text: `${role} ${fields.field(field)}`, names: [field.name] }));
  const formulas = (ensures: boolean) =>
    functions
      .filter((each) => isEnsure(each) === ensures)
      .map((each) => ({ text: formulaText(each, fields), names: [each.name] }));
  const needsDeclaring = (input: Field) => input.name !== TODAY || input.label || input.ask || input.about;
  const parts = [
    declared('input', declares.inputs ? inputs.filter(needsDeclaring) : []),
    declared('output', declares.outputs ? variables.filter(({ output }) => output) : []),
    formulas(false),
    ruleStatements(outline),
    formulas(true),
  ];
  const heading =
    name === undefined ? [] : [withClauses(titled(`knowledge base ${printName(name)}`, title), { about, sources: [] })];
  const lines: string[] = [];
  const owners: string[][] = [];
  const preamble = [...heading, ...fields.statements].map((text): Statement => ({ text, names: [] }));
  for (const statements of [preamble, ...parts]) {
    for (const [at, { text, names }] of statements.entries()) {
      const isCompact = at > 0 && !text.includes('\n') && !statements[at - 1]?.text.includes('\n');
      for (const line of [...(isCompact || lines.length === 0 ? [] : ['']), ...text.split('\n')])
        owners[lines.push(line)] = names;
    }
  }
  return { text: `${lines.join('\n')}\n`, namesAt: (line: number) => owners[line] ?? [] };
}
