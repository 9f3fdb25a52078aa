import { child, childrenNamed, type Element } from '../../data/office/xml.ts';
import type { Field, Type } from '../../kb/model.ts';
import { cached } from '../../util/cache.ts';
import { pushTo } from '../../util/collections.ts';
import { ticked } from '../../util/wording.ts';
import { asName, asOneLine } from '../importing/imported.ts';
import { limitedTo } from './allowed-values.ts';
import { allWithin, descriptionOf, nameOf, textIn } from './elements.ts';
import type { Feel } from './feel.ts';
import { orNone } from './feel-values.ts';
import type { ItemDefinitions } from './item-definitions.ts';

/** A column of some table that tests one input as it is. */
interface Column {
  heading: Element;
  cells: string[];
}

/** A cell that starts with a written value. Any other may be a condition on something else. */
const PLAIN_CELL = /^(not\s*\()?[\s(<>=!\][-]*(["@.\d]|date\b|true\b|false\b)[^?]*$/;

const LITERALS: [Type, RegExp][] = [
  [{ kind: 'datetime' }, /date and time\s*\(\s*"|@"[\d-]+T/],
  [{ kind: 'date' }, /date\s*\(\s*"|@"\d/],
  [{ kind: 'text' }, /"/],
  [{ kind: 'boolean' }, /^(not\s*\(\s*)?(true|false)\b/],
  [{ kind: 'number' }, /^(not)?[\s(<>=!\][-]*\.?\d/],
];

/** What a first translation shows about the inputs, which bears on how their other uses must be translated. */
export interface InputFindings {
  /** The paths that the model tests for null. */
  nullable: ReadonlySet<string>;
  /** For the inputs that have no type, the one that their uses suggest. */
  inferred: ReadonlyMap<string, Type>;
}

/** Camunda lets a column name its input in an attribute instead. */
export const subjectOf = (input: Element): string =>
  textIn(child(input, 'inputExpression')) || (input.attributes.inputVariable ?? '');

/** Works out the inputs' types. Editors often save `string` for a number, or declare no inputs, so cells count too. */
export class Inputs {
  /** In the first translation, a field has no type if only its uses can show it. */
  readonly fields = new Map<string, Omit<Field, 'type'> & { type: Type | undefined }>();
  /** Those whose type was inferred from their uses. */
  readonly untyped: string[] = [];
  readonly #declared: Map<string, Element>;
  readonly #columns = new Map<string, Column[]>();
  readonly #findings: InputFindings | undefined;
  readonly #types: ItemDefinitions;
  readonly #feel: Feel;
  readonly #note: (message: string) => void;

  constructor(
    definitions: Element,
    types: ItemDefinitions,
    feel: Feel,
    findings: InputFindings | undefined,
    note: (message: string) => void,
  ) {
    this.#declared = new Map(childrenNamed(definitions, 'inputData').map((element) => [nameOf(element), element]));
    this.#types = types;
    this.#feel = feel;
    this.#note = note;
    this.#findings = findings;
    for (const table of [...allWithin(definitions)].filter(({ name }) => name === 'decisionTable')) {
      const rows = childrenNamed(table, 'rule').map((rule) => childrenNamed(rule, 'inputEntry').map(textIn));
      for (const [at, heading] of childrenNamed(table, 'input').entries()) {
        pushTo(this.#columns, asName(subjectOf(heading)), { heading, cells: rows.map((row) => row[at] ?? '') });
      }
    }
  }

  /** Camunda draws input data that has no variable, and that nothing reads by its name. */
  isDeclared(name: string): boolean {
    return child(this.#declared.get(name), 'variable') !== undefined;
  }

  get declaredNames(): string[] {
    return [...this.#declared.keys()].filter((name) => this.isDeclared(name));
  }

  /** Makes optional the paths that the model tests for null. Anywhere else a null fact counts as unknown. */
  #withNulls(type: Type, path: string): Type {
    let inner = type;
    if (type.kind === 'list') inner = { ...type, item: this.#withNulls(type.item, `${path}[]`) };
    const withField = (field: Field) => ({ ...field, type: this.#withNulls(field.type, `${path}.${field.name}`) });
    if (type.kind === 'record') inner = { ...type, fields: type.fields.map(withField) };
    return this.#findings?.nullable.has(path) ? orNone(inner) : inner;
  }

  #typeOf(name: string, columns: readonly Column[]): Type | undefined {
    const references = [
      child(this.#declared.get(name), 'variable'),
      ...columns.map(({ heading }) => child(heading, 'inputExpression')),
    ];
    let type = references.reduce<Type | undefined>(
      (found, element) => found ?? this.#types.typeOf(this.#types.declaredBy(element)),
      undefined,
    );
    const shown = new Set(
      columns.flatMap(({ cells }) =>
        cells
          .filter((cell) => PLAIN_CELL.test(cell))
          .flatMap((cell) => LITERALS.find(([, pattern]) => pattern.test(cell))?.[0] ?? []),
      ),
    );
    const [only] = shown;
    const mayBeWrong =
      !type || (type.kind === 'text' && !type.choices) || (type.kind === 'date' && only?.kind === 'datetime');
    if (only && shown.size === 1 && mayBeWrong && only.kind !== type?.kind) {
      if (type) this.#note(`${ticked(name)} is declared as ${type.kind}, but its cells show that it is a ${only.kind}`);
      type = only;
    }
    if (!type && this.#findings) {
      this.untyped.push(name);
      type = this.#findings.inferred.get(name) ?? { kind: 'text' };
    }
    // If columns allow different values, or a type cannot express them, each table checks its own.
    const [allowed, other] = new Set(
      columns.map(({ heading }) => textIn(child(heading, 'inputValues'))).filter(Boolean),
    );
    if (!type || !allowed || other || ('choices' in type && type.choices)) return type;
    return limitedTo(type, allowed, this.#feel) ?? type;
  }

  /** The type of an input. A name that the model does not declare becomes an input here. */
  use(name: string): Type | undefined {
    return cached(this.fields, name, () => {
      const columns = this.#columns.get(name) ?? [];
      const type = this.#typeOf(name, columns);
      const label = asOneLine(columns.find(({ heading }) => heading.attributes.label)?.heading.attributes.label);
      const about = descriptionOf(this.#declared.get(name));
      return { name, type: type && this.#withNulls(type, name), label: label === name ? undefined : label, about };
    }).type;
  }
}
