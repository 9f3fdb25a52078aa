import { child, childrenNamed, type Element } from '../../data/office/xml.ts';
import { call, joined, numeral, operation } from '../../kb/build-expressions.ts';
import type { Conclusion, Expression, Type } from '../../kb/model.ts';
import { printValue } from '../../kb/print.ts';
import { constantOf } from '../../kb/values.ts';
import { ticked } from '../../util/wording.ts';
import { asName, asOneLine, NotCarried } from '../importing/imported.ts';
import type { Conversions } from './conversions.ts';
import { descriptionOf, feelIn, nameOf, textIn } from './elements.ts';
import type { Feel, FeelScope } from './feel.ts';
import { withoutStrings } from './feel-syntax.ts';
import {
  booleanValue,
  type FeelValue,
  ifThenElse,
  itemType,
  listType,
  listValue,
  NULL,
  NUMBER,
  orNone,
  recordValue,
  unionType,
} from './feel-values.ts';
import { subjectOf } from './inputs.ts';
import { type DeclaredType, type ItemDefinitions, withAllowed } from './item-definitions.ts';
import { type Overlaps, overlapsIn } from './overlaps.ts';

interface Row {
  number: number;
  conditions: Expression[];
  results: FeelValue[];
  value: FeelValue;
  /** Its one result is left empty, which is not the same as `null`. */
  isBlank: boolean;
}

/** A table that concludes one variable. */
export interface SingleOutputTable {
  subjects: Expression[];
  rows: (Pick<Row, 'conditions'> & Omit<Conclusion, 'variable'>)[];
  isFirstMatch: boolean;
  otherwise?: Expression | undefined;
  type: Type | undefined;
  about: string | undefined;
  overlaps?: Overlaps | undefined;
  /** The table's result, given the variable that its rows conclude. That is most often the variable itself. */
  result(variable: FeelValue): FeelValue;
}

const POLICIES = /^(UNIQUE|ANY|FIRST|PRIORITY|COLLECT|RULE ORDER|OUTPUT ORDER)$/;

const itemIn = (declared: DeclaredType): DeclaredType =>
  declared.kind === 'list' ? declared.allowed.reduce(withAllowed, declared.item) : declared;

/** An output's allowed values in order of priority, as printed. A range gives no order. */
function orderIn(allowed: readonly string[], feel: Feel, scope: FeelScope): string[] | undefined {
  const listed = allowed.findLast((tests) => !/[<>?]|\.\.|^-$|^not\b/.test(withoutStrings(tests)));
  const values = listed === undefined ? undefined : constantOf(feel.expression(`[${listed}]`, scope).expression);
  return Array.isArray(values) ? values.map(printValue) : undefined;
}

/** DMN ranks rows by where their results stand among each output's listed values, from left to right. */
function byPriority(rows: readonly Row[], orders: readonly (string[] | undefined)[]): Row[] {
  const ranksOf = ({ results }: Row) =>
    orders.map((order, at) => {
      if (!order) return 0;
      const value = constantOf(results[at]?.expression ?? NULL.expression);
      if (value === undefined) throw new NotCarried('a result that is worked out has no fixed priority');
      const rank = order.indexOf(printValue(value));
      return rank < 0 ? order.length : rank;
    });
  const ranked = rows.map((row) => ({ row, ranks: ranksOf(row) }));
  return ranked
    .sort((a, b) => a.ranks.map((rank, at) => rank - (b.ranks[at] as number)).find(Boolean) ?? 0)
    .map(({ row }) => row);
}

function aggregated(hits: FeelValue, aggregation: string, otherwise: FeelValue | undefined): FeelValue {
  const item = itemType(hits);
  const isExtreme = aggregation === 'MIN' || aggregation === 'MAX';
  const value = aggregation
    ? { expression: call(aggregation.toLowerCase(), hits.expression), type: isExtreme ? item : NUMBER }
    : hits;
  if (!otherwise && aggregation !== 'SUM') return isExtreme ? { ...value, type: orNone(item) } : value;
  const isEmpty = booleanValue(operation('=', call('count', hits.expression), numeral(0)));
  return ifThenElse(isEmpty, !otherwise ? NULL : aggregation ? otherwise : listValue([otherwise]), value);
}

function annotationsOf(table: Element, rows: readonly Row[]): string | undefined {
  const rules = childrenNamed(table, 'rule');
  const annotations = rows.flatMap(({ number }, at) => {
    const rule = rules[number];
    const words = asOneLine([descriptionOf(rule), ...childrenNamed(rule, 'annotationEntry').map(textIn)].join(' '));
    return words ? `Row ${at + 1}: ${words}` : [];
  });
  return annotations.join(' | ') || undefined;
}

interface TableContext {
  /** What the table is called in a sentence. */
  title: string;
  language: string | undefined;
  /** The declared type of the variable that receives the table's result. */
  declared: DeclaredType;
  types: ItemDefinitions;
  conversions: Conversions;
  note(message: string): void;
}

export function readTable(table: Element, feel: Feel, scope: FeelScope, context: TableContext): SingleOutputTable {
  const { title, language, types, conversions } = context;
  const { hitPolicy: policy = 'UNIQUE', aggregation: written = '' } = table.attributes;
  if (!POLICIES.test(policy) || !/^(|SUM|MIN|MAX|COUNT)$/.test(written))
    throw new NotCarried(`DMN has no hit policy ${asOneLine(`${policy} ${written}`)}`);
  const [collects, aggregation] = [/^(COLLECT|.* ORDER)$/.test(policy), policy === 'COLLECT' ? written : ''];
  const [inputs, outputs] = [childrenNamed(table, 'input'), childrenNamed(table, 'output')];
  if (outputs.length === 0 || (outputs.length > 1 && !outputs.every(nameOf)))
    throw new NotCarried('its table needs an output, and a name for each if there are several');
  const subjects = inputs.map((input) =>
    feel.subject(feelIn(child(input, 'inputExpression'), language) || subjectOf(input), scope),
  );
  const admitted = inputs.flatMap((input, at) => {
    const { allowed } = types.declaredBy(child(input, 'inputExpression'));
    const listed = [...allowed, textIn(child(input, 'inputValues'))].filter(Boolean);
    return conversions.admitted(subjects[at] as FeelValue, listed);
  });
  if (admitted.length > 0) context.note(`${title} has no value where a column meets one that it does not allow`);

  // For a table that collects, editors give a column, or the table, the type of either one result or the list of them.
  const columns = outputs.map((output) => {
    const own = types.declaredBy(output);
    const limited = (declared: DeclaredType) => withAllowed(declared, textIn(child(output, 'outputValues')));
    const name = outputs.length > 1 ? `the column ${ticked(nameOf(output))} of ${title}` : title;
    return { name, declared: limited(own), single: limited(collects && outputs.length === 1 ? itemIn(own) : own) };
  });
  const own = types.declaredBy(table);
  const isOfEachRow = collects && !aggregation && own.kind !== 'list';
  const resultsIn = (entries: readonly (Element | undefined)[]): Pick<Row, 'results' | 'value'> => {
    const results = columns.map(({ name, declared, single }, at) => {
      const value = feel.expression(feelIn(entries[at], language), scope);
      // The type of a table that counts is that of the count.
      if (aggregation === 'COUNT') return value;
      return conversions.converted(value, value.type?.kind === 'list' ? declared : single, name);
    });
    const value =
      outputs.length === 1
        ? (results[0] as FeelValue)
        : recordValue(results.map((result, at) => [nameOf(outputs[at]), result]));
    return { results, value: isOfEachRow ? conversions.converted(value, own, title) : value };
  };

  let rows = childrenNamed(table, 'rule').map((rule, number): Row => {
    const [tests, entries] = [childrenNamed(rule, 'inputEntry'), childrenNamed(rule, 'outputEntry')];
    try {
      if (tests.length !== inputs.length || entries.length !== outputs.length)
        throw new NotCarried('it does not have one entry for each column');
      const conditions = subjects.flatMap((subject, at) => {
        const alias = asName(inputs[at]?.attributes.inputVariable || 'cellInput');
        return feel.tests(feelIn(tests[at], language), subject, scope, alias);
      });
      return { number, conditions, ...resultsIn(entries), isBlank: entries.length === 1 && !textIn(entries[0]) };
    } catch (error) {
      throw error instanceof NotCarried ? new NotCarried(`in rule ${number + 1}, ${error.message}`) : error;
    }
  });
  if (rows.length === 0) throw new NotCarried('its table has no rules');
  if (policy === 'PRIORITY' || policy === 'OUTPUT ORDER') {
    const whole = itemIn(own.kind === 'any' ? context.declared : own);
    const orders = columns.map(({ single }, at) => {
      const part = whole.kind === 'record' ? new Map(whole.fields()).get(nameOf(outputs[at])) : whole;
      return orderIn([...(part?.allowed ?? []), ...single.allowed], feel, scope);
    });
    if (!orders.some(Boolean))
      context.note(`${title} ranks its results but lists none, so the order of its rows counts`);
    rows = byPriority(rows, orders);
  }
  const defaults = outputs.map((output) => child(output, 'defaultOutputEntry'));
  const otherwise = defaults.some(textIn) ? resultsIn(defaults).value : undefined;
  const common = {
    subjects: subjects.filter((subject) => subject !== NULL).map(({ expression }) => expression),
    about: annotationsOf(table, rows),
    result(variable: FeelValue): FeelValue {
      const hits = collects ? aggregated(variable, aggregation, otherwise) : variable;
      const value = isOfEachRow ? hits : conversions.converted(hits, own, title);
      return admitted.length > 0 ? ifThenElse(booleanValue(joined('and', admitted)), value, NULL) : value;
    },
  };

  if (collects) {
    const filled = rows.filter(({ isBlank }) => !isBlank);
    if (filled.length < rows.length)
      context.note(`${title} leaves its empty results out, where DMN may take each for a null`);
    if (!aggregation && !otherwise && rows.every(({ conditions }) => conditions.length > 0))
      context.note(`${title} is an empty list where no row matches, for which some DMN engines give null`);
    return {
      ...common,
      // Each result is wrapped in a list, since adding a bare number would sum it, and adding a list would add its items.
      rows: rows.map(({ conditions, value, isBlank }) => ({
        conditions,
        action: 'add',
        value: listValue(isBlank ? [] : [value]).expression,
      })),
      isFirstMatch: false,
      type: listType(unionType(filled.map(({ value }) => value.type))),
    };
  }
  const type = unionType([...rows.map(({ value }) => value.type), ...(otherwise ? [otherwise.type] : [])]);
  const overlaps = policy === 'UNIQUE' || policy === 'ANY' ? overlapsIn(rows, subjects, policy) : undefined;
  return {
    ...common,
    rows: rows.map(({ conditions, value }) => ({ conditions, action: 'set', value: value.expression })),
    isFirstMatch: !overlaps,
    overlaps,
    otherwise: otherwise?.expression,
    type: otherwise || rows.some(({ conditions }) => conditions.length === 0) ? type : orNone(type),
  };
}
