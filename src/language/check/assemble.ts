import { Dependencies } from '../../kb/dependencies.ts';
import { allParts, conjunctsOf, expressionsIn } from '../../kb/expressions.ts';
import type {
  Assertion,
  Block,
  Described,
  Expression,
  Field,
  Formula,
  Place,
  Rule,
  Table,
  Variable,
} from '../../kb/model.ts';
import { Counts, uniqueBy } from '../../util/collections.ts';
import { ticked } from '../../util/wording.ts';
import type { Report, Span } from '../syntax/source-file.ts';
import type { Name, Notes, Syntax, Target, WrittenRule } from '../syntax/syntax.ts';
import { DatedRules } from './dated-rules.ts';
import { NamedTypes } from './named-types.ts';

/** `line.paid` for a field of an item, as the variable's own name is not what its author wrote. */
export const asWritten = ({ text, item }: Target): string => (item ? `${item.name.text}.${item.field.text}` : text);

/** The parts of a knowledge base with types looked up and every rule given its id, before types are checked. */
class Assembly {
  readonly inputs: Field[];
  readonly outputs: Omit<Variable, 'output'>[];
  /** The fields of items that are declared or concluded. */
  readonly variables: { name: string; list: string }[];
  readonly functions: Formula[];
  readonly requirements: Assertion[];
  readonly blocks: Block[];
  readonly tables: Table[];
  readonly rules: Rule[];
  readonly asOf?: Expression;
  readonly types: NamedTypes;
  readonly written = new Map<Described, Pick<WrittenRule, 'span' | 'notes'> & Partial<WrittenRule>>();
  readonly #syntax: Syntax;
  readonly #report: Report;
  readonly #manyFiles: boolean;

  constructor(syntax: Syntax, report: Report, manyFiles: boolean) {
    this.#syntax = syntax;
    this.#report = report;
    this.#manyFiles = manyFiles;
    const types = new NamedTypes(syntax, report, (items, fault) => this.#once(items, fault));
    this.types = types;
    const { asOf } = syntax.headings[0]?.notes ?? {};
    if (asOf) this.asOf = asOf;
    const declared = new Set(this.#once([...syntax.inputs, ...syntax.outputs], 'is already declared'));
    this.inputs = syntax.inputs.filter((input) => declared.has(input)).map((input) => types.field(input));
    this.outputs = syntax.outputs
      .filter((output) => declared.has(output))
      .map((output) => ({ ...types.field(output), ...(output.name.item && { list: output.name.item.list }) }));
    const targets =
      syntax.blocks.length > 0 ? [...syntax.outputs, ...syntax.rules.flatMap((rule) => rule.conclusions)] : [];
    this.variables = uniqueBy(
      targets.flatMap(({ name: { text, item } }) => (item ? { name: text, list: item.list } : [])),
      ({ name }) => name,
    );
    this.functions = this.#once(syntax.formulas, 'is already a function').map(
      ({ name, parameters, body, notes, span }) => {
        const fields = this.#once(parameters, 'is already a parameter').map((parameter) => types.field(parameter));
        const formula = { name: name.text, parameters: fields, body, ...this.#described(notes, span) };
        return this.#noted(formula, { span: name.span, notes });
      },
    );
    this.requirements = syntax.requirements.map(({ condition, notes, span }) =>
      this.#noted({ condition, ...this.#described(notes, span) }, { span, notes }),
    );
    this.blocks = syntax.blocks.map(({ item, listName: _, notes, span, ...rest }) =>
      this.#noted(
        { item: item.text, ...rest, ...this.#described(notes, span) },
        { span: syntax.spanOf(rest.list), notes },
      ),
    );
    this.tables = syntax.tables.map(({ name, block, notes, span, sheet }) => ({
      name: name.text,
      ...(block && { block }),
      ...(notes.because && { because: notes.because }),
      ...this.#described(notes, span),
      // Its rows come once the types of its columns are known.
      ...(sheet && { sheet: { file: sheet.file.text, rowNumbers: [], tests: [], results: [] } }),
    }));
    this.rules = this.#readRules();
  }

  #noted<Part extends Described>(part: Part, written: Pick<WrittenRule, 'span' | 'notes'>): Part {
    this.written.set(part, written);
    return part;
  }

  placeOf({ file, from }: Span): Place {
    const [line, column] = file.at(from);
    return this.#manyFiles ? { file: file.path, line, column } : { line, column };
  }

  #once<T extends { name: Name }>(items: T[], fault: string): T[] {
    const firsts = new Map<string, T>();
    for (const item of items) {
      const first = firsts.get(item.name.text);
      if (!first) firsts.set(item.name.text, item);
      else {
        const { file, line } = this.placeOf(first.name.span);
        const help = `the other is on line ${line}${file ? ` of ${file}` : ''}; rename or remove one`;
        const message = `${ticked(asWritten(item.name))} ${fault}`;
        this.#report.error({ code: 'duplicate-name', message, help, span: item.name.span });
      }
    }
    return [...firsts.values()];
  }

  #described({ label, about, sources }: Notes, span: Span): Described {
    return { ...(label && { title: label }), ...(about && { about }), sources, place: this.placeOf(span) };
  }

  /** The conditions that a rule gets from the `where` of this block, and of those around it. */
  #filtersIn(number: number | undefined): Expression[] {
    const block = this.blocks[(number ?? 0) - 1];
    return block ? [...this.#filtersIn(block.block), ...(block.where ? conjunctsOf(block.where) : [])] : [];
  }

  #readRules(): Rule[] {
    const { rules, tables } = this.#syntax;
    const named = [...rules.filter((rule): rule is WrittenRule & { name: Name } => !!rule.name), ...tables];
    const taken = new Set(this.#once(named, 'already names a rule or table').map(({ name }) => name.text));
    // Counting within each variable keeps an unnamed rule's id steady when other rules come and go.
    const counts = new Counts<string>();
    const idOf = ({ kind, name, row, conclusions, notes: { inForce } }: WrittenRule): string => {
      if (name) return name.text;
      if (row && row.number === undefined) return row.table;
      const variable = conclusions[0] ? asWritten(conclusions[0].name) : '';
      let id = row
        ? `${row.table} row ${row.number}`
        : kind === 'rule'
          ? `${variable} rule ${counts.add(variable)}`
          : `${kind} ${variable}${inForce?.from ? ` from ${inForce.from}` : ''}`;
      while (taken.has(id)) id += '′';
      taken.add(id);
      return id;
    };
    const dated = new DatedRules(this.#syntax, this.#report);
    return rules.map((written) => {
      const { kind, row, firstMatch, block, conditions, conclusions, notes, span } = written;
      const { inForce, because } = notes;
      const rule: Rule = {
        id: idOf(written),
        kind,
        ...(row && { table: row.table }),
        ...(firstMatch && { firstMatch }),
        ...(block && { block }),
        ...(inForce && {
          inForce: { ...(inForce.from && { from: inForce.from }), ...(inForce.to && { to: inForce.to }) },
        }),
        conditions:
          block || inForce ? [...this.#filtersIn(block), ...dated.conditionsFor(inForce), ...conditions] : conditions,
        conclusions: conclusions.map(({ name, action, value }) => ({
          variable: name.text,
          action,
          value: dated.completed(value),
        })),
        overrides: notes.overrides.map(({ text }) => text),
        ...(because && { because }),
        ...this.#described(notes, span),
      };
      return this.#noted(rule, written);
    });
  }
}

/** What every check works on. */
export interface ParsedProject {
  syntax: Syntax;
  assembly: Assembly;
  dependencies: Dependencies;
  /** Every expression and every part of one, each before its own parts. */
  parts: readonly Expression[];
}

export function assemble(syntax: Syntax, report: Report, manyFiles: boolean): ParsedProject {
  const assembly = new Assembly(syntax, report, manyFiles);
  return { syntax, assembly, dependencies: new Dependencies(assembly), parts: allParts(expressionsIn(assembly)) };
}
