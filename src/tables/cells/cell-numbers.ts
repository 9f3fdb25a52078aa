import { barePercentProblem, digitsOf, signProblem } from '../../data/values/marked-numbers.ts';
import type { Settling } from '../../data/values/options.ts';
import { numberRead, readNumber, type ScalarResult, type ValueSource } from '../../data/values/scalars.ts';
import { ColumnUnits, maxMagnitude, type NumberType } from '../../data/values/units.ts';
import { unitIn } from '../../data/values/written-number.ts';
import type { TableColumn } from '../columns.ts';

/** Whether 95% is 95 or 0.95, where its column leaves that open. */
export type Percent = 'points' | 'share';

/** The option that would settle an ambiguous cell. */
export type CellAmbiguity = Settling | 'percent';

export interface CellOrigin extends ValueSource {
  percent?: Percent | undefined;
  /** The text comes from the rules, so it is not checked against the column's units. */
  isLiteral?: boolean;
}

type NumberReading = ScalarResult | { problem: string; settledBy: 'percent' } | { problem: string; readings: [] };

const NUMBER = /(?<![\w."])-?\d+(\.\d+)?/g;

/** Reads the numbers of one column, and checks their percent and currency signs against the column and each other. */
export class ColumnNumbers {
  readonly #column: TableColumn;
  readonly #units: ColumnUnits;
  readonly #maxMagnitude: number;

  constructor(column: TableColumn) {
    const type = column.type?.kind === 'number' ? column.type : ({ kind: 'number' } as const);
    this.#column = column;
    this.#maxMagnitude = maxMagnitude(type);
    this.#units = new ColumnUnits(type, { name: column.subject, label: column.label });
    // The table's existing limits and results show the column's unit. The numbers in a calculation do not.
    for (const cell of column.cells ?? []) {
      if (/[\p{L}*/%]/u.test(cell.replace(/\b(between|and|or|not)\b/g, ''))) continue;
      for (const [text] of cell.matchAll(NUMBER)) this.#units.check(0, text, Number(text), undefined);
    }
  }

  read(text: string, declared: NumberType, given: CellOrigin): NumberReading {
    const { label, role } = this.#column;
    // A test may go beyond the declared range. But if that range is small, 2.500 cannot mean thousands.
    const type = role === 'test' ? { ...declared, min: undefined, max: undefined } : declared;
    const origin = this.#maxMagnitude < 1000 ? { ...given, isPointAmbiguous: false } : given;
    const read = (written: string, as: NumberType) => readNumber(written, as, label, origin);
    const unit = unitIn(text);
    const reading = read(text, type);
    if (origin.isLiteral) return reading;
    if (type.unit) {
      const bare = type.unit === 'percent' && !unit && digitsOf(numberRead(read(text, { kind: 'number' })));
      if (bare && origin.percent === 'points') return read(`${text}%`, type);
      if (bare && bare !== '0' && !origin.percent)
        return { problem: barePercentProblem(bare).replace(/; write .*/, ''), settledBy: 'percent' };
      const wrongSign = unit && signProblem(text, unit, type);
      if (wrongSign) return { problem: wrongSign, readings: [] };
    }

    // A percentage is measured without the declared type, which may refuse 0.5 in a column where 50% is 50.
    const size = numberRead(unit === '%' ? read(text, { kind: 'number' }) : reading);
    const problem = this.#units.check(origin.conventions.row, text, size, unit);
    if (!problem) return reading;
    if (unit === '%' && !origin.percent) return { problem: problem.replace(/; write .*/, ''), settledBy: 'percent' };
    if (unit === '%') return origin.percent === 'points' ? read(text.replace(/\s*[%％]/, ''), type) : reading;
    return !unit && origin.percent === 'points' ? reading : { problem, readings: [] };
  }
}
