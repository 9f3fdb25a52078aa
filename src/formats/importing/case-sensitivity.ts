/** Rules compare texts ignoring letter case and Unicode normal form. This finds imported rules that depend on either. */

import { isOperation, operands, partsOf } from '../../kb/expressions.ts';
import type { Expression, Rule, Type } from '../../kb/model.ts';
import { printExpression, printText } from '../../kb/print.ts';
import { fold } from '../../kb/text.ts';
import { cached } from '../../util/cache.ts';
import { pushTo } from '../../util/collections.ts';
import type { RulesToWrite } from '../writing/write-rules.ts';

/** The texts that a value may be or hold. A list counts as its items. */
interface PossibleTexts {
  written: Set<string>;
  /** The literal parts of a text that is made by concatenation. */
  pieces: Set<string>;
  /** The paths of the facts that may be any text. */
  facts: Set<string>;
  fields: Map<string, PossibleTexts>;
}

const TESTS = {
  equal: (text: string, other: string) => text === other,
  contains: (text: string, part: string) => text.includes(part),
  starts_with: (text: string, part: string) => text.startsWith(part),
  ends_with: (text: string, part: string) => text.endsWith(part),
};
type TestName = keyof typeof TESTS;

interface Comparison {
  variable: string;
  test: TestName;
  subject: PossibleTexts;
  other: PossibleTexts;
  /** The subject need only match one of the other's texts, as in `answer in ["y", "Y"]`. */
  isAnyOf: boolean;
}

type Locals = ReadonlyMap<string, PossibleTexts>;

const MAX_JOINED = 1000;

const textsWith = (some: Partial<PossibleTexts>): PossibleTexts => ({
  written: new Set(),
  pieces: new Set(),
  facts: new Set(),
  fields: new Map(),
  ...some,
});
const NO_TEXTS = textsWith({});

function union(parts: readonly PossibleTexts[]): PossibleTexts {
  const all = parts.filter((part) => part !== NO_TEXTS);
  if (all.length < 2) return all[0] ?? NO_TEXTS;
  const fields = new Map<string, PossibleTexts[]>();
  for (const part of all) for (const [name, texts] of part.fields) pushTo(fields, name, texts);
  const gathered = (key: 'written' | 'pieces' | 'facts') => new Set(all.flatMap((part) => [...part[key]]));
  return {
    written: gathered('written'),
    pieces: gathered('pieces'),
    facts: gathered('facts'),
    fields: new Map([...fields].map(([name, each]) => [name, union(each)])),
  };
}

function concatenated(start: PossibleTexts, end: PossibleTexts): PossibleTexts {
  const { written, pieces, facts } = union([start, end]);
  if (written.size + pieces.size + facts.size === 0) return NO_TEXTS;
  return pieces.size + facts.size === 0 && start.written.size * end.written.size <= MAX_JOINED
    ? textsWith({ written: new Set([...start.written].flatMap((one) => [...end.written].map((other) => one + other))) })
    : textsWith({ pieces: new Set([...written, ...pieces]), facts });
}

function textsOfFact(type: Type, path: string): PossibleTexts {
  if (type.kind === 'list') return textsOfFact(type.item, path);
  if (type.kind === 'record')
    return textsWith({
      fields: new Map(type.fields.map(({ name, type: inner }) => [name, textsOfFact(inner, `${path}.${name}`)])),
    });
  if (type.kind !== 'text') return NO_TEXTS;
  return textsWith(type.choices ? { written: new Set(type.choices) } : { facts: new Set([path]) });
}

function testIn(part: Expression): TestName | undefined {
  if (isOperation(part, '=', '!=', 'in', 'subset')) return 'equal';
  return part.kind === 'call' && Object.hasOwn(TESTS, part.name) && part.name !== 'equal'
    ? (part.name as TestName)
    : undefined;
}

/** Follows texts through variables, records, lists and functions to every place where two are compared. */
class TextFlow {
  readonly comparisons: Comparison[] = [];
  /** The variables that take the length of a text, each with the texts that it may measure. */
  readonly measured: [variable: string, texts: PossibleTexts][] = [];
  readonly #outline: RulesToWrite;
  readonly #rules = new Map<string, Rule[]>();
  readonly #known: Map<string, PossibleTexts>;

  constructor(outline: RulesToWrite) {
    this.#outline = outline;
    this.#known = new Map(outline.inputs.map(({ name, type }) => [name, textsOfFact(type, name)]));
    for (const rule of outline.rules) pushTo(this.#rules, rule.conclusions[0]?.variable ?? '', rule);
    for (const [variable, rules] of this.#rules) {
      this.#variable(variable);
      for (const condition of rules.flatMap(({ conditions }) => conditions))
        this.#visit(condition, variable, new Map());
    }
  }

  #variable(name: string): PossibleTexts {
    return cached(this.#known, name, () => {
      const conclusions = (this.#rules.get(name) ?? []).flatMap((rule) => rule.conclusions);
      return union(conclusions.map(({ value }) => this.#visit(value, name, new Map())));
    });
  }

  #compare(comparison: Comparison): void {
    const { subject, other } = comparison;
    if (subject === NO_TEXTS || other === NO_TEXTS) return;
    this.comparisons.push(comparison);
    for (const [name, field] of subject.fields)
      this.#compare({ ...comparison, subject: field, other: other.fields.get(name) ?? NO_TEXTS, isAnyOf: false });
  }

  /** Tests joined by `or` that compare one subject with different literals are recorded as one comparison. */
  #alternatives(parts: readonly Expression[], variable: string, locals: Locals): void {
    const visit = (part: Expression) => this.#visit(part, variable, locals);
    const groups = new Map<unknown, { test: TestName; args: Expression[]; isAnyOf: boolean }[]>();
    for (const part of parts) {
      const test = testIn(part);
      if (!test || !('args' in part)) visit(part);
      else {
        const [subject, other] = operands(part);
        const items = other.kind === 'list' && isOperation(part, 'in', 'subset') ? other.items : [other];
        const isAnyOf = items.every(({ kind }) => kind === 'text');
        const isAlike = parts.length > 1 && isAnyOf && !isOperation(part, '!=', 'subset');
        pushTo(groups, isAlike ? `${test} ${printExpression(subject)}` : part, { test, args: part.args, isAnyOf });
      }
    }
    for (const group of groups.values()) {
      const [{ test, args, isAnyOf }] = group as [(typeof group)[0]];
      const other = union(group.map((each) => visit(operands(each)[1])));
      this.#compare({ variable, test, subject: visit(args[0] as Expression), other, isAnyOf });
    }
  }

  #visit(part: Expression, variable: string, locals: Locals): PossibleTexts {
    const visit = (inner: Expression, within = locals) => this.#visit(inner, variable, within);
    if (isOperation(part, 'or') || testIn(part)) {
      this.#alternatives(isOperation(part, 'or') ? part.args : [part], variable, locals);
      return NO_TEXTS;
    }
    switch (part.kind) {
      case 'text':
        return textsWith({ written: new Set([part.value]) });
      case 'variable':
        return this.#variable(part.name);
      case 'local':
        return locals.get(part.name) ?? NO_TEXTS;
      case 'field':
        return visit(part.of).fields.get(part.name) ?? NO_TEXTS;
      case 'record':
        return textsWith({ fields: new Map(part.fields.map(({ name, value }) => [name, visit(value)])) });
      case 'each': {
        const inside = new Map(locals).set(part.item, visit(part.list));
        if (part.where) visit(part.where, inside);
        return visit(part.value, inside);
      }
    }
    const inner = partsOf(part).map((each) => visit(each));
    const [first = NO_TEXTS, second = NO_TEXTS] = inner;
    if (part.kind !== 'call') return isOperation(part, '+') ? concatenated(first, second) : union(inner);
    const formula = this.#outline.functions.find(({ name }) => name === part.name);
    if (formula)
      return visit(formula.body, new Map(formula.parameters.map(({ name }, at) => [name, inner[at] as PossibleTexts])));
    if (part.name === 'length') this.measured.push([variable, first]);
    return part.name === 'first' ? first : NO_TEXTS;
  }
}

export interface CaseSensitivity {
  /** The variables that the rules would decide in another way, even for facts that are spelt as in the source. */
  clashes: [variable: string, reason: string][];
  /** The facts that may be any text and are compared, each with the variable that compares it. */
  compared: [variable: string, path: string][];
}

const bothWays = (a: PossibleTexts, b: PossibleTexts) => [[a, b] as const, [b, a] as const];

function reasonFor(one: string, other: string): string {
  const isByCase = one.normalize() !== other.normalize();
  return isByCase
    ? `it tells ${printText(one)} from ${printText(other)} by their spelling, and rules ignore letter case; spell them alike, or further apart`
    : `it tells two ways of writing the accents in ${printText(one)} apart, and rules do not`;
}

/** Finds the comparisons that would change their result. `spell` gives the form in which the other engine compares. */
export function caseSensitivityOf(outline: RulesToWrite, spell = (text: string) => text): CaseSensitivity {
  const { comparisons, measured } = new TextFlow(outline);
  // A fact is taken to be any of the texts that it is compared with, anywhere.
  const expected = new Map<string, PossibleTexts[]>();
  const compared: CaseSensitivity['compared'] = [];
  for (const { variable, subject, other } of comparisons) {
    for (const [one, rest] of bothWays(subject, other)) {
      for (const path of one.facts) {
        pushTo(expected, path, rest);
        compared.push([variable, path]);
      }
    }
  }
  const indexes = new Map<PossibleTexts, Map<string, string[]>>();
  const byFold = (texts: PossibleTexts) =>
    cached(indexes, texts, () => {
      const sources = new Set([texts, ...[...texts.facts].flatMap((path) => expected.get(path) ?? [])]);
      const index = new Map<string, string[]>();
      for (const text of new Set([...sources].flatMap(({ written }) => [...written]))) pushTo(index, fold(text), text);
      return index;
    });
  const differ = (test: TestName, text: string, others: readonly string[]): boolean =>
    others.some((other) => TESTS[test](fold(text), fold(other))) !==
    others.some((other) => TESTS[test](spell(text), spell(other)));

  function clashIn({ test, subject, other, isAnyOf }: Comparison): string | undefined {
    const [mine, theirs] = [byFold(subject), byFold(other)];
    const all = (index: Map<string, string[]>) => [...index.values()].flat();
    // A table may have thousands of rows, and only texts that fold alike can be equal.
    const pairs: [string[], string[]][] =
      test === 'equal' ? [...theirs].map(([key, texts]) => [mine.get(key) ?? [], texts]) : [[all(mine), all(theirs)]];
    for (const [texts, others] of pairs) {
      for (const group of isAnyOf ? [others] : others.map((each) => [each])) {
        const text = texts.find((each) => differ(test, each, group));
        if (text !== undefined) return reasonFor(text, group.find((each) => differ(test, text, [each])) as string);
      }
    }
    for (const [{ pieces }, rest] of bothWays(subject, other)) {
      for (const piece of pieces) {
        const text = [...rest.written, ...rest.pieces].find(
          (each) => differ('contains', each, [piece]) || (test !== 'equal' && differ('contains', piece, [each])),
        );
        if (text !== undefined) return reasonFor(piece, text);
      }
    }
    return undefined;
  }

  const clashes = comparisons.flatMap((comparison): CaseSensitivity['clashes'] => {
    const reason = clashIn(comparison);
    return reason ? [[comparison.variable, reason]] : [];
  });
  for (const [variable, { written, pieces }] of measured) {
    const text = [...written, ...pieces].find((each) => each !== each.normalize());
    if (text) clashes.push([variable, `it counts the accents in ${printText(text)} as characters, and rules do not`]);
  }
  return { clashes, compared };
}
