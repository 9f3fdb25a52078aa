/** Writes the statements that conclude: rules, tables, `define` and `default`. */
import type { Blocks, LinkedBlock } from '../../kb/blocks.ts';
import { operation, truth } from '../../kb/build-expressions.ts';
import { concludedBy, isOperation, isTooEarly, pathOf } from '../../kb/expressions.ts';
import type { Conclusion, Expression, Rule, Sheet, SheetColumn, Table } from '../../kb/model.ts';
import { printExpression, printName, printText } from '../../kb/print.ts';
import { lookupIn } from '../../kb/sheets.ts';
import { type FieldWriter, indented } from '../../language/editing/write-declarations.ts';
import { groupBy } from '../../util/collections.ts';
import { titled, withClauses } from './write-clauses.ts';
import { gridOf } from './write-table.ts';

export type TableToWrite = Table & { subjects?: Expression[] };

export interface Statement {
  text: string;
  /** The names that it defines. */
  names: string[];
  /** The innermost `for each` that it stands in. */
  block?: LinkedBlock | undefined;
}

const LONGEST_CONDITION = 100;

function conditionOf(conditions: readonly Expression[]): string {
  const [only = truth(true), second] = conditions;
  const whole = printExpression(second ? operation('and', ...conditions) : only);
  const part = (test: Expression) => printExpression(operation('and', test));
  return second && whole.length > LONGEST_CONDITION ? conditions.map(part).join('\n    and ') : whole;
}

/** Unbracketed, `a = b and c = 1` is refused as two conclusions with the wrong word between them. */
const looksJoined = (value: Expression): boolean =>
  value.kind === 'if' ? looksJoined(value.no) : isOperation(value, 'and', 'or');

/** Whether the id is one that the compiler gives to a rule without a name. */
function isUnnamed(rule: Rule, blocks: Blocks): boolean {
  const target = blocks.targetIn(rule, rule.conclusions[0]?.variable ?? '');
  const [, subject] = /^(.*) rule \d+′*$/s.exec(rule.id) ?? [];
  return subject === (pathOf(target) ?? pathOf(target, 'local'))?.join('.');
}

function ruleText(rule: Rule, blocks: Blocks): string {
  const { id, kind, title, conclusions } = rule;
  const conditions = blocks.ownConditionsOf(rule);
  const parts = conclusions.map(({ variable, action, value }) => {
    const [target, text] = [blocks.targetIn(rule, variable), value].map(printExpression);
    if (action === 'add') return `add ${text} to ${target}`;
    return `${target} = ${kind !== 'define' && looksJoined(value) ? `(${text})` : text}`;
  });
  const labelled = { ...rule, label: title };
  if (kind !== 'rule') return withClauses(`${kind} ${parts[0]}`, labelled);
  if (isUnnamed(rule, blocks)) return withClauses(`${conditionOf(conditions)} -> ${parts.join(', ')}`, labelled);
  const when = conditions.length > 0 ? `\n  when ${conditionOf(conditions)}` : '';
  return withClauses(`${titled(`rule ${printName(id)}`, title)}${when}\n  then ${parts.join(', ')}`, rule);
}

/** The first of the rules is for the time before all the dates. */
function datedValuesText([base, ...dated]: [Rule, ...Rule[]], blocks: Blocks): string {
  const textOf = ({ conclusions }: Rule) => printExpression((conclusions[0] as Conclusion).value);
  const target = printExpression(blocks.targetIn(base, base.conclusions[0]?.variable ?? ''));
  const { title: label, about, sources } = base;
  return [
    withClauses(`define ${target}${isTooEarly(base) ? '' : ` = ${textOf(base)}`}`, { label, about, sources }),
    ...dated.map((rule) =>
      indented(withClauses(`from ${rule.inForce?.from}: ${textOf(rule)}`, { sources: rule.sources })),
    ),
  ].join('\n');
}

/** The one row of a table that is kept in a sheet. The types of the results are written out, so that none is guessed. */
function sheetHeadings(rule: Rule, { results }: Sheet, blocks: Blocks, fields: FieldWriter): string {
  const concluded = rule.conclusions.map(({ variable, action }, at) => {
    const type = fields.type((results[at] as SheetColumn).type, variable);
    return `-> ${action === 'add' ? 'add ' : ''}${printExpression(blocks.targetIn(rule, variable))}: ${type}`;
  });
  return `| ${[...(lookupIn(rule)?.keys ?? []).map(printExpression), ...concluded].join(' | ')} |`;
}

function tableText(table: TableToWrite, rows: [Rule, ...Rule[]], blocks: Blocks, fields: FieldWriter): string {
  const [{ firstMatch, overrides, inForce }] = rows;
  const { sheet } = table;
  const file = sheet ? ` from ${printText(sheet.file)}` : '';
  const order = firstMatch || sheet?.firstMatch ? ' first match' : '';
  const opening = titled(`table ${printName(table.name)}`, table.title) + file + order;
  const lines = sheet ? [sheetHeadings(rows[0], sheet, blocks, fields)] : gridOf(rows, blocks, table.subjects);
  const grid = indented(lines.join('\n'));
  return `${withClauses(opening, { ...table, overrides, inForce })}\n${grid}`;
}

const isDatedValue = ({ kind, inForce, conclusions }: Rule): boolean =>
  kind === 'define' && inForce !== undefined && conclusions.length > 0;

/** Rules with the same key were written as one statement. */
const statementKey = (rule: Rule): unknown =>
  isDatedValue(rule) ? `\`${rule.block} ${concludedBy([rule])}` : (rule.table ?? rule.firstMatch ?? rule);

export function ruleStatements(
  rules: readonly Rule[],
  tables: readonly TableToWrite[],
  blocks: Blocks,
  fields: FieldWriter,
): Statement[] {
  const textOf = (group: [Rule, ...Rule[]]): string => {
    const [first] = group;
    const table = tables.find(({ name }) => name === first.table);
    if (table) return tableText(table, group, blocks, fields);
    if (isDatedValue(first)) return datedValuesText(group, blocks);
    const text = group.map((rule) => ruleText(rule, blocks)).join('\n');
    return first.firstMatch === undefined ? text : `first match\n${indented(text)}`;
  };
  return ([...groupBy(rules, statementKey).values()] as [Rule, ...Rule[]][]).map((group) => ({
    text: textOf(group),
    names: concludedBy(group),
    block: blocks.of(group[0]),
  }));
}
