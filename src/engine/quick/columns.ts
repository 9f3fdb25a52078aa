import { Day } from '../../kb/dates.ts';
import { comparableText, isExact } from '../../kb/exact-text.ts';
import { pathOf } from '../../kb/expressions.ts';
import type { CompiledKb, Expression, Field, Type } from '../../kb/model.ts';
import { isGap, type RuntimeValue } from '../../kb/values.ts';

const KINDS = ['boolean', 'number', 'text', 'date'] as const;
type Kind = (typeof KINDS)[number];

const OTHER_TEXT = -1;
const NONE = -2;

/**
 * A fact, variable or field that rules compare with constants. Its value is turned into one double, its code, so that any
 * such test is two comparisons. Whatever has no code, such as a gap or a long decimal, gets NaN.
 */
export class IndexedColumn {
  readonly at: number;
  readonly slot: number;
  readonly fields: readonly string[];
  readonly kind: Kind;
  readonly isExact: boolean;
  /** The texts that rules name, as they are spelt and as they are compared. All others share one code. */
  readonly #spelt = new Map<string, number>();
  readonly #compared = new Map<string, number>();

  constructor(at: number, slot: number, fields: readonly string[], type: Type & { kind: Kind }) {
    this.at = at;
    this.slot = slot;
    this.fields = fields;
    this.kind = type.kind;
    this.isExact = isExact(type);
    if (type.kind === 'text') for (const choice of type.choices ?? []) this.codeOfConstant(choice);
  }

  codeOfConstant(constant: RuntimeValue): number {
    if (this.kind === 'text' && typeof constant === 'string' && !this.#spelt.has(constant)) {
      const compared = comparableText(constant, this.isExact);
      const code = this.#compared.get(compared) ?? this.#compared.size;
      this.#compared.set(compared, code);
      this.#spelt.set(constant, code);
    }
    return this.codeOf(constant);
  }

  codeOf(held: RuntimeValue): number {
    const { kind } = this;
    if (typeof held === 'number') return kind === 'number' ? held : Number.NaN;
    if (typeof held === 'boolean') return kind === 'boolean' ? +held : Number.NaN;
    if (typeof held === 'string' && kind === 'text')
      return this.#spelt.get(held) ?? this.#compared.get(comparableText(held, this.isExact)) ?? OTHER_TEXT;
    // Numbers and dates are put in order too, which none cannot be.
    if (held === null) return kind === 'boolean' || kind === 'text' ? NONE : Number.NaN;
    return kind === 'date' && held instanceof Day ? held.count : Number.NaN;
  }

  codeIn(slots: readonly RuntimeValue[]): number {
    let held = slots[this.slot] as RuntimeValue;
    for (let depth = 0; depth < this.fields.length; depth++)
      held = held instanceof Map ? (held.get(this.fields[depth] as string) ?? null) : isGap(held) ? held : null;
    return this.codeOf(held);
  }
}

/** Stands for the column of a test that has none. Its code is always NaN. */
export const NO_COLUMN = 0;
/** Takes the codes of values that no check reads. */
export const UNREAD = 1;

/** The code of each column in the decision in hand. */
export type Codes = Float64Array;

export function encode(columns: readonly IndexedColumn[], slots: readonly RuntimeValue[], codes: Codes): void {
  for (let at = 0; at < columns.length; at++) {
    const column = columns[at] as IndexedColumn;
    codes[column.at] = column.codeIn(slots);
  }
}

export class Columns {
  readonly all: IndexedColumn[] = [];
  readonly #roots: Map<string, { slot: number; field: Field }>;
  readonly #byPath = new Map<string, IndexedColumn | undefined>();

  constructor({ inputs, variables }: CompiledKb) {
    this.#roots = new Map([...inputs, ...variables].map((field, slot) => [field.name, { slot, field }]));
  }

  of(expression: Expression): IndexedColumn | undefined {
    const key = expression.kind === 'variable' ? expression.name : pathOf(expression)?.join('\0');
    if (key === undefined) return undefined;
    if (!this.#byPath.has(key)) this.#byPath.set(key, this.#make(pathOf(expression) ?? []));
    return this.#byPath.get(key);
  }

  #make([name = '', ...fields]: readonly string[]): IndexedColumn | undefined {
    const root = this.#roots.get(name);
    let type = root?.field.type;
    for (const field of fields)
      type = type?.kind === 'record' ? type.fields.find((each) => each.name === field)?.type : undefined;
    if (!root || !KINDS.some((kind) => kind === type?.kind)) return undefined;
    const column = new IndexedColumn(UNREAD + 1 + this.all.length, root.slot, fields, type as Type & { kind: Kind });
    this.all.push(column);
    return column;
  }
}
