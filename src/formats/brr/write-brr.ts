import { Program } from '../../engine/evaluation/program.ts';
import { findFact } from '../../engine/facts/fact-paths.ts';
import { HornbookError } from '../../kb/errors.ts';
import { hashOf } from '../../kb/exported.ts';
import { isObject, type Json, writeJson } from '../../kb/json.ts';
import { withCommas } from '../../kb/limits.ts';
import type { CompiledKb, Field, Type } from '../../kb/model.ts';
import { isNum, numberText, printsExactly } from '../../kb/numbers.ts';
import { withSheetsExpanded } from '../../kb/sheets.ts';
import { labelOf } from '../../kb/text.ts';
import { type RuntimeValue, toJson } from '../../kb/values.ts';
import { fewOf, firstFew, listed, ticked } from '../../util/wording.ts';
import type { Exported } from '../exporting/export-formats.ts';
import { titleOf } from '../exporting/facts-schema.ts';
import { Flattener } from './flatten.ts';
import { type BrrOperator, OPERATORS } from './operators.ts';
import { type FactBox, type FactLimit, type FlatFact, MAX_RULES, withinType } from './regions.ts';
import type { Dialect } from './source.ts';
import { type Obstacle, obstaclesAmongDeclarations } from './unsupported.ts';

interface Predicate {
  fact: Pick<FlatFact, 'id' | 'label'>;
  operator: BrrOperator;
  value: Json;
}

interface PlainRule {
  from: string;
  predicates: Predicate[];
  output: Field;
  value: Json;
}

const MAX_LISTED = 20;

/** A fraction counts as a long number, and so is refused, even where its first 34 digits round to a short one. */
function constantFor(value: RuntimeValue): Json {
  if (Array.isArray(value)) return value.map(constantFor);
  return isNum(value) && !printsExactly(value) ? { $decimal: numberText(value) } : toJson(value);
}

function predicatesFor(fact: FlatFact, { among, except, low, high }: FactLimit): Predicate[] {
  const test = (operator: BrrOperator, value: RuntimeValue) => ({ fact, operator, value: constantFor(value) });
  if (fact.type.kind === 'boolean') {
    const values = among ?? [true, false].filter((value) => !except.includes(value));
    if (values.length > 1) return [];
    if (!fact.test) return [test('EQUAL', values[0] ?? null)];
    return [
      test(values[0] ? fact.test.operator : fact.test.operator === 'IS_IN' ? 'NOT_IN' : 'NOT_SUBSET', fact.test.value),
    ];
  }
  // A single value is never written with IS_IN, which for two texts looks for one inside the other.
  if (among) return [among.length === 1 ? test('EQUAL', among[0] ?? null) : test('IS_IN', among)];
  const excluded =
    except.length === 1 ? [test('NOT_EQUAL', except[0] ?? null)] : except.length > 1 ? [test('NOT_IN', except)] : [];
  if (low && high && !low.isOpen && !high.isOpen) return [test('BETWEEN', [low.at, high.at]), ...excluded];
  return [
    ...(low ? [test(low.isOpen ? 'GREATER_THAN' : 'GREATER_OR_EQUAL', low.at)] : []),
    ...(high ? [test(high.isOpen ? 'LESS_THAN' : 'LESS_OR_EQUAL', high.at)] : []),
    ...excluded,
  ];
}

/** BRR has no types, so without their limits `not "red"` would pass a misspelt colour. */
const predicatesIn = (box: FactBox): Predicate[] =>
  [...box].flatMap(([fact, limit]) => predicatesFor(fact, withinType(fact.type, limit)));

function faultOfValue(value: Json): string | undefined {
  if (Array.isArray(value)) return value.map(faultOfValue).find(Boolean);
  if (isObject(value)) return 'needs a record, or a number with more digits than BRR keeps';
  return value === null || (typeof value === 'string' && value.startsWith('='))
    ? `needs the constant ${value ?? 'none'}, which BRR cannot hold`
    : undefined;
}

function faultOf({ predicates, value }: PlainRule, dialect: Dialect): string | undefined {
  const isUnlike = ({ operator, value: constant }: Predicate) =>
    OPERATORS[operator].test === 'subset' || (OPERATORS[operator].test === 'in' && !Array.isArray(constant));
  if (dialect === 'csharp' && predicates.some(isUnlike))
    return 'tests a list or a part of a text, which the C# runtime does in another way';
  return [value, ...predicates.map((predicate) => predicate.value)].map(faultOfValue).find(Boolean);
}

/** The C# host wants a predicate in every rule, so one that always applies becomes two that leave nothing out. */
function withAPredicate(rule: PlainRule, all: readonly PlainRule[], { inputs }: CompiledKb): PlainRule[] {
  if (rule.predicates.length > 0) return [rule];
  const samples: Partial<Record<string, Json>> = { boolean: true, number: 0, text: '' };
  const candidates = [
    ...all.flatMap(({ predicates }) => predicates.map(({ fact }) => fact.id)),
    ...inputs.map(({ name }) => name),
  ];
  for (const id of candidates) {
    const { field, label = '' } = findFact(inputs, id) ?? {};
    const value = field && !field.type.optional ? samples[field.type.kind] : undefined;
    if (value !== undefined)
      return (['EQUAL', 'NOT_EQUAL'] as const).map((operator) => ({
        ...rule,
        predicates: [{ fact: { id, label }, operator, value }],
      }));
  }
  return [rule];
}

function refuse(obstacles: readonly Obstacle[]): never {
  const lines = [...new Set(obstacles.map(({ rules, reason }) => `${listed(rules.map(ticked))} ${reason}`))];
  const few = fewOf(lines, MAX_LISTED);
  const more = lines.length > few.length ? [`and ${lines.length - few.length} more`] : [];
  const opening = 'these rules cannot be written for BRR, which only compares facts with constants:';
  throw new HornbookError([opening, ...few, ...more].join('\n'));
}

function forPython(rules: readonly PlainRule[]): Json {
  const variable = (id: string, name: string, value: Json) => ({ id, name, value, frequency: 0 });
  const unevaluated = { result: false, evaluated: false };
  return rules.map(({ predicates, output, value }) => ({
    conclusion: { variable: variable(output.name, labelOf(output), value) },
    predicates: predicates.map(({ fact: { id, label }, operator, value: constant }) => ({
      left_term: variable(id, label, null),
      right_term: variable(id, label, constant),
      operator,
      ...unevaluated,
    })),
    ...unevaluated,
  }));
}

const forCsharp = (rules: readonly PlainRule[]): Json =>
  rules.map(({ predicates, output, value }) => ({
    conclusion: { id: output.name, name: labelOf(output), value },
    predicates: predicates.map(({ fact: { id, label: name }, operator, value: constant }) => ({
      leftTerm: { id, name },
      rightTerm: { id, name, value: constant },
      operator: OPERATORS[operator].csharp,
    })),
  }));

function notesOn(rules: readonly PlainRule[], kb: CompiledKb, dialect: Dialect): string[] {
  const { inputs } = kb;
  const idsOf = (wanted: (predicate: Predicate) => boolean) => [
    ...new Set(rules.flatMap(({ predicates }) => predicates.filter(wanted).map(({ fact }) => ticked(fact.id)))),
  ];
  const fields = idsOf(({ fact }) => !inputs.some(({ name }) => name === fact.id));
  // Python's lower case leaves ß and ss apart, and likewise the two ways of writing an accent.
  const differs = dialect === 'csharp' ? /./ : /[^ -~]/;
  const texts = idsOf(({ value }) => [value].flat().some((each) => typeof each === 'string' && differs.test(each)));
  const how =
    dialect === 'csharp' ? 'the C# runtime minds letter case' : 'BRR compares letters beyond A to Z in its own way';
  const isPercent = (type: Type | undefined) => type?.kind === 'number' && type.unit === 'percent';
  const shares = [
    ...idsOf(({ fact }) => isPercent(findFact(inputs, fact.id)?.field.type)),
    ...new Set(rules.flatMap(({ output }) => (isPercent(output.type) ? ticked(output.name) : []))),
  ];
  const explained = [
    ...kb.rules.filter(({ because }) => because).map(({ id }) => id),
    ...kb.tables.filter(({ because }) => because).map(({ name }) => name),
  ];
  return [
    ...(shares.length > 0 ? [`BRR has no percentages, so it holds 20% as 0.2 in ${listed(shares)}`] : []),
    ...(explained.length > 0
      ? [`BRR gives no messages, so the \`because\` of ${firstFew(explained.map(ticked), 5)} is left out`]
      : []),
    ...(fields.length > 0 ? [`BRR has no records, so give ${listed(fields)} under those very names`] : []),
    ...(texts.length > 0 ? [`${how}, so give ${listed(texts)} spelt as in the rules`] : []),
  ];
}

/** Plain rules with the same conclusions for all complete facts that the inputs accept, or else a refusal. */
export function writeBrr(whole: CompiledKb, name: string, dialect: Dialect): Exported {
  const tooLong = whole.tables.filter(({ sheet }) => (sheet?.rowNumbers.length ?? 0) > MAX_RULES);
  const reason = `is kept in a sheet of more than ${withCommas(MAX_RULES)} rows, each of which would be a plain rule`;
  if (tooLong.length > 0) refuse(tooLong.map(({ name }) => ({ rules: [name], reason })));
  const kb = withSheetsExpanded(whole);
  const flat = new Flattener(new Program(kb));
  let rules: PlainRule[] = [];
  for (const output of kb.variables.filter((variable) => variable.output)) {
    for (const { rule, value, region } of flat.given.get(output.name) ?? []) {
      for (const box of value === null ? [] : region)
        rules.push({ from: rule.table ?? rule.id, predicates: predicatesIn(box), output, value: toJson(value) });
    }
  }
  if (dialect === 'csharp') rules = rules.flatMap((rule, _, all) => withAPredicate(rule, all, kb));
  const faults = rules.flatMap((rule) => {
    const reason =
      dialect === 'csharp' && rule.predicates.length === 0
        ? 'tests no fact, and the C# runtime needs a test in every rule'
        : faultOf(rule, dialect);
    return reason ? { rules: [rule.from], reason } : [];
  });
  const obstacles = [...obstaclesAmongDeclarations(kb), ...flat.obstacles, ...faults];
  if (obstacles.length > 0) refuse(obstacles);
  if (dialect === 'csharp' && rules.length === 0)
    throw new HornbookError('no rule ever gives an output a value, and the C# runtime needs one that does');

  const heading = { id: kb.name ?? name, name: titleOf(kb, name) };
  const file =
    dialect === 'python'
      ? {
          ...heading,
          description: kb.about ?? null,
          rule_set: forPython(rules),
          properties: { hornbook: { hash: hashOf(whole) } },
          reasoning_type: 'CRISP',
        }
      : { ...heading, description: kb.about, ruleSet: forCsharp(rules) };
  // Like the library's own files, this is ASCII, so it reads the same whatever encoding Python opens it in.
  const text = writeJson(file, '    ').replace(
    /[^\n -~]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return { text: `${text}\n`, notes: notesOn(rules, kb, dialect) };
}
