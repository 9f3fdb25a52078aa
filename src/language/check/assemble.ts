import { Dependencies } from '../../kb/dependencies.ts';
import type { Described, Field, Formula, Place, Rule, Table, Type } from '../../kb/model.ts';
import { printName } from '../../kb/print.ts';
import { nearest } from '../../kb/text.ts';
import { Counts } from '../../util/collections.ts';
import { groupsInOrder, isCircular } from '../../util/graph.ts';
import { listed, ticked } from '../../util/wording.ts';
import { isPlainType, PLAIN_TYPES } from '../parse/declarations.ts';
import type { Report, Span } from '../syntax/source-file.ts';
import type { Declaration, Name, Notes, Syntax, WrittenRule, WrittenType } from '../syntax/syntax.ts';
import { isOversized, OPEN, OVERSIZED, optional } from './types.ts';

/** What other languages call our types. */
const OTHER_WORDS: [RegExp, string][] = [
  [/^(str|string)$/i, 'text'],
  [/^(int|integer|whole)$/i, 'whole number'],
  [/^(float|double|decimal|money|amount|currency|percent|percentage)$/i, 'number'],
  [/^(bool|flag|yes_?no)$/i, 'boolean'],
  [/^(list|array)$/i, 'list of text'],
  [/^(enum|choice)$/i, 'one of "a", "b"'],
];

const recordsIn = (type: WrittenType): string[] =>
  type.kind === 'record' ? [type.name.text] : type.kind === 'plain' ? [] : recordsIn(type.of);

/** The parts of a knowledge base with records looked up and every rule given its id, before types are checked. */
class Assembly {
  readonly inputs: Field[];
  readonly outputs: Field[];
  readonly functions: Formula[];
  readonly tables: Table[];
  readonly rules: Rule[];
  readonly written = new Map<Rule | Formula, Pick<WrittenRule, 'span' | 'notes'> & Partial<WrittenRule>>();
  readonly #records = new Map<string, Type>();
  readonly #syntax: Syntax;
  readonly #report: Report;
  readonly #manyFiles: boolean;

  constructor(syntax: Syntax, report: Report, manyFiles: boolean) {
    this.#syntax = syntax;
    this.#report = report;
    this.#manyFiles = manyFiles;
    this.#readRecords();
    const declared = new Set(this.#once([...syntax.inputs, ...syntax.outputs], 'is already declared'));
    this.inputs = syntax.inputs.filter((input) => declared.has(input)).map((input) => this.#field(input));
    this.outputs = syntax.outputs.filter((output) => declared.has(output)).map((output) => this.#field(output));
    this.functions = this.#once(syntax.formulas, 'is already a function').map(
      ({ name, parameters, body, notes, span }) => {
        const fields = this.#once(parameters, 'is already a parameter').map((parameter) => this.#field(parameter));
        const formula = { name: name.text, parameters: fields, body, ...this.#described(notes, span) };
        this.written.set(formula, { span: name.span, notes });
        return formula;
      },
    );
    this.tables = syntax.tables.map(({ name, notes, span }) => ({ name: name.text, ...this.#described(notes, span) }));
    this.rules = this.#readRules();
  }

  placeOf({ file, from }: Span): Place {
    const [line, column] = file.at(from);
    return this.#manyFiles ? { file: file.path, line, column } : { line, column };
  }

  #refuse(name: Name, code: string, fault: string, help: string, replacements?: string[]): void {
    this.#report.error({ code, message: `${ticked(name.text)} ${fault}`, help, replacements, span: name.span });
  }

  #once<T extends { name: Name }>(items: T[], fault: string): T[] {
    const firsts = new Map<string, T>();
    for (const item of items) {
      const first = firsts.get(item.name.text);
      if (!first) firsts.set(item.name.text, item);
      else {
        const { file, line } = this.placeOf(first.name.span);
        const help = `the other is on line ${line}${file ? ` of ${file}` : ''}; rename or remove one`;
        this.#refuse(item.name, 'duplicate-name', fault, help);
      }
    }
    return [...firsts.values()];
  }

  #described({ label, about, sources }: Notes, span: Span): Described {
    return { ...(label && { title: label }), ...(about && { about }), sources, place: this.placeOf(span) };
  }

  #field({ name, type, notes: { label, ask, about } }: Declaration): Field {
    return {
      name: name.text,
      type: this.#type(type),
      ...(label && { label }),
      ...(ask && { ask }),
      ...(about && { about }),
    };
  }

  #type(written: WrittenType): Type {
    if (written.kind === 'plain') return written.type;
    if (written.kind !== 'record') {
      const inner = this.#type(written.of);
      return written.kind === 'list' ? { kind: 'list', item: inner } : optional(inner);
    }
    const { text } = written.name;
    const record = this.#records.get(text);
    if (record || this.#syntax.unparsedNames.has(text)) return record ?? OPEN;
    const known = [...PLAIN_TYPES, ...this.#records.keys()];
    const meant = OTHER_WORDS.find(([word]) => word.test(text))?.[1] ?? nearest(text, known, true);
    const help = meant
      ? `write ${ticked(meant)}`
      : `use ${listed(known.map(ticked), 'or')}, or declare it with \`record\``;
    const replacements = !meant || meant.includes('"') ? [] : [this.#records.has(meant) ? printName(meant) : meant];
    this.#refuse(written.name, 'unknown-type', 'is not a type', help, replacements);
    return OPEN;
  }

  #readRecords(): void {
    const records = new Map(
      this.#once(this.#syntax.records, 'is already a record').map((record) => [record.name.text, record]),
    );
    const uses = (name: string) => records.get(name)?.fields.flatMap(({ type }) => recordsIn(type)) ?? [];
    for (const name of records.keys()) this.#records.set(name, OPEN);
    for (const group of groupsInOrder(records.keys(), uses)) {
      const record = records.get(group[0] ?? '');
      if (!record) continue;
      const { name } = record;
      const fields = this.#once(record.fields, 'is already a field').map((field) => this.#field(field));
      const type: Type = { kind: 'record', name: name.text, fields };
      if (isPlainType(name.text))
        this.#refuse(name, 'duplicate-name', 'is already a type', 'choose another name for the record');
      else if (isCircular(group, uses)) {
        const through = group.length > 1 ? `, through ${listed(group.slice(1).map(ticked))}` : '';
        this.#refuse(name, 'cycle', `contains itself${through}`, 'a record cannot hold a record of its own type');
      } else if (isOversized(type)) this.#refuse(name, 'too-large', 'is too large', `a record ${OVERSIZED}`);
      else this.#records.set(name.text, type);
    }
  }

  #readRules(): Rule[] {
    const { rules, tables } = this.#syntax;
    const named = [...rules.flatMap(({ name }) => (name ? [{ name }] : [])), ...tables];
    const taken = new Set(this.#once(named, 'already names a rule or table').map(({ name }) => name.text));
    // Counting within each variable keeps an unnamed rule's id steady when other rules come and go.
    const counts = new Counts<string>();
    const idOf = ({ kind, name, row, conclusions }: WrittenRule): string => {
      if (name) return name.text;
      const variable = conclusions[0]?.name.text ?? '';
      let id = row
        ? `${row.table} row ${row.number}`
        : kind === 'rule'
          ? `${variable} rule ${counts.add(variable)}`
          : `${kind} ${variable}`;
      while (taken.has(id)) id += '′';
      taken.add(id);
      return id;
    };
    return rules.map((written) => {
      const { kind, row, firstMatch, conditions, conclusions, notes, span } = written;
      const rule: Rule = {
        id: idOf(written),
        kind,
        ...(row && { table: row.table }),
        ...(firstMatch && { firstMatch }),
        conditions,
        conclusions: conclusions.map(({ name, action, value }) => ({ variable: name.text, action, value })),
        overrides: notes.overrides.map(({ text }) => text),
        ...this.#described(notes, span),
      };
      this.written.set(rule, written);
      return rule;
    });
  }
}

/** What every check works on. */
export interface ParsedProject {
  syntax: Syntax;
  assembly: Assembly;
  dependencies: Dependencies;
}

export function assemble(syntax: Syntax, report: Report, manyFiles: boolean): ParsedProject {
  const assembly = new Assembly(syntax, report, manyFiles);
  return { syntax, assembly, dependencies: new Dependencies(assembly) };
}
