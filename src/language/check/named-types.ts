/** Looks up the names in written types: records, those that a `type` statement gives, and `money` and `percent`. */
import type { Field, Type } from '../../kb/model.ts';
import { compareNumbers, parseNumber } from '../../kb/numbers.ts';
import { printName, printPercent } from '../../kb/print.ts';
import { nearest } from '../../kb/text.ts';
import { groupsInOrder, isCircular } from '../../util/graph.ts';
import { listed, ticked } from '../../util/wording.ts';
import { isPlainType, limitsOf, ONLY_NUMBERS_HAVE_RANGES, PLAIN_TYPES } from '../parse/declarations.ts';
import type { Report } from '../syntax/source-file.ts';
import type { Declaration, Name, Syntax, WrittenRange, WrittenType } from '../syntax/syntax.ts';
import { isInPoints } from './money.ts';
import { isOversized, OPEN, OVERSIZED, optional } from './types.ts';

/** A user's own type of the same name hides these. */
export const MARKED_NUMBERS = new Map<string, Type>([
  ['money', { kind: 'number', unit: 'money' }],
  ['percent', { kind: 'number', unit: 'percent' }],
]);

/** What other languages call our types. */
const OTHER_WORDS: [RegExp, string][] = [
  [/^(str|string)$/i, 'text'],
  [/^(int|integer|whole)$/i, 'whole number'],
  [/^(float|double|decimal)$/i, 'number'],
  [/^(amount|currency)$/i, 'money'],
  [/^percentage$/i, 'percent'],
  [/^(bool|flag|yes_?no)$/i, 'boolean'],
  [/^(list|array)$/i, 'list of text'],
  [/^(enum|choice)$/i, 'one of "a", "b"'],
];

const namesIn = (type: WrittenType): string[] =>
  type.kind === 'named' ? [type.name.text] : type.kind === 'plain' ? [] : namesIn(type.of);

/** Keeps the first of each name, and reports the others with this fault. */
type Once = <T extends { name: Name }>(items: T[], fault: string) => T[];

export class NamedTypes {
  /** Each field that has an `assume`. */
  readonly assuming: Field[] = [];
  readonly #types = new Map<string, Type>();
  readonly #syntax: Syntax;
  readonly #report: Report;

  constructor(syntax: Syntax, report: Report, once: Once) {
    this.#syntax = syntax;
    this.#report = report;
    const written = once([...once(syntax.records, 'is already a record'), ...syntax.types], 'is already a type');
    const declared = new Map(written.map((each) => [each.name.text, each]));
    const uses = (name: string): string[] => {
      const each = declared.get(name);
      if (!each || 'fields' in each) return each?.fields.flatMap(({ type }) => namesIn(type)) ?? [];
      // In `type money = money in EUR` the second is the built-in one.
      return namesIn(each.type).filter((used) => used !== name || !MARKED_NUMBERS.has(name));
    };
    for (const name of declared.keys()) this.#types.set(name, OPEN);
    for (const group of groupsInOrder(declared.keys(), uses)) {
      const each = declared.get(group[0] ?? '');
      if (!each) continue;
      const { name } = each;
      const noun = 'fields' in each ? 'record' : 'type';
      if (noun === 'type') this.#types.set(name.text, MARKED_NUMBERS.get(name.text) ?? OPEN);
      const type: Type =
        'fields' in each
          ? {
              kind: 'record',
              name: name.text,
              fields: once(each.fields, 'is already a field').map((field) => this.field(field)),
            }
          : { ...this.typeOf(each.type), alias: name.text };
      if (isPlainType(name.text))
        this.#refuse(name, 'duplicate-name', 'is already a type', `choose another name for the ${noun}`);
      else if (isCircular(group, uses)) {
        const through = group.length > 1 ? `, through ${listed(group.slice(1).map(ticked))}` : '';
        const help =
          noun === 'record' ? 'a record cannot hold a record of its own type' : 'a type cannot be made of itself';
        this.#refuse(name, 'cycle', `contains itself${through}`, help);
      } else if (isOversized(type)) this.#refuse(name, 'too-large', 'is too large', `a ${noun} ${OVERSIZED}`);
      else this.#types.set(name.text, type);
    }
  }

  #refuse(name: Name, code: string, fault: string, help: string, replacements?: string[]): Type {
    this.#report.error({ code, message: `${ticked(name.text)} ${fault}`, help, replacements, span: name.span });
    return OPEN;
  }

  field({ name, type, notes: { label, ask, about, assume } }: Declaration): Field {
    const described = { ...(label && { label }), ...(ask && { ask }), ...(about && { about }) };
    const field = { name: name.text, type: this.typeOf(type), ...described, ...(assume && { assume }) };
    if (assume) this.assuming.push(field);
    return field;
  }

  /** A named type keeps its `alias` when it is made optional, and loses it when it is given a range or a currency. */
  typeOf(written: WrittenType): Type {
    if (written.kind === 'plain') return written.type;
    if (written.kind !== 'named') {
      const inner = this.typeOf(written.of);
      return written.kind === 'list' ? { kind: 'list', item: inner } : optional(inner);
    }
    const { name, currency, range } = written;
    const type = this.#types.get(name.text) ?? MARKED_NUMBERS.get(name.text) ?? this.#unknown(name);
    if (type.kind === 'open' || (!currency && !range)) return type;
    const { alias: _, ...own } = type;
    if (currency && (own.kind !== 'number' || own.unit !== 'money'))
      return this.#refuse(
        name,
        'wrong-type',
        'is not money, so it has no currency',
        `write \`money in ${currency.text}\``,
      );
    if (own.kind !== 'number' || own.choices)
      return this.#refuse(name, 'wrong-type', 'cannot have a range', ONLY_NUMBERS_HAVE_RANGES);
    if (currency && own.currency)
      return this.#refuse(name, 'wrong-type', `is already in ${own.currency}`, `write \`money in ${currency.text}\``);
    const { min, max } = limitsOf(range);
    const isBelow = (a?: string, b?: string) =>
      !!a && !!b && compareNumbers(parseNumber(a) ?? 0, parseNumber(b) ?? 0) < 0;
    if ([min, max].some((end) => isBelow(end, own.min) || isBelow(own.max, end)))
      return this.#refuse(
        name,
        'wrong-type',
        'has a range of its own, and this one goes past it',
        'a range can only be narrowed',
      );
    if (own.unit === 'percent' && range) this.#warnOfPoints(range);
    return { ...own, ...limitsOf(range), ...(currency && { currency: currency.text }) };
  }

  #warnOfPoints({ min, max, span }: WrittenRange): void {
    const end = [max, min].find(isInPoints);
    if (!end) return;
    const meant = Object.entries({ from: min, to: max })
      .flatMap(([word, bound]) =>
        bound ? `${word} ${bound.percent ? printPercent(bound.value) : `${bound.value}%`}` : [],
      )
      .join(' ');
    const message = `this is a percentage, so ${end.value} here means ${printPercent(end.value)}`;
    this.#report.warn({ code: 'bare-percentage', message, help: `write ${ticked(meant)}`, span });
  }

  #unknown(name: Name): Type {
    if (this.#syntax.unparsedNames.has(name.text)) return OPEN;
    const known = [...new Set([...PLAIN_TYPES, ...MARKED_NUMBERS.keys(), ...this.#types.keys()])];
    const meant = OTHER_WORDS.find(([word]) => word.test(name.text))?.[1] ?? nearest(name.text, known, true);
    const help = meant
      ? `write ${ticked(meant)}`
      : `use ${listed(known.map(ticked), 'or')}, or declare it with \`record\` or \`type\``;
    const replacements = !meant || meant.includes('"') ? [] : [this.#types.has(meant) ? printName(meant) : meant];
    return this.#refuse(name, 'unknown-type', 'is not a type', help, replacements);
  }
}
