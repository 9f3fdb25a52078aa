import { firedByVariable } from '../engine/trace.ts';
import { entry } from '../kb/json.ts';
import type { Field } from '../kb/model.ts';
import { labelOf } from '../kb/text.ts';
import { Distribution } from './distribution.ts';
import type { RowResult } from './row-result.ts';
import type { BadRow, BulkSummary, OutputSummary } from './summary.ts';

const MAX_BAD_ROWS = 1000;

interface OutputCount {
  field: Field;
  values: Distribution;
  without: OutputSummary['without'];
}

interface RuleCount {
  count: number;
  /** A rule that settles several variables counts once in a row. */
  lastRow: number;
}

/** Counts the results of the rows so far. */
export class Tally {
  #rows = 0;
  #badRowCount = 0;
  readonly #badRows: BadRow[] = [];
  readonly #messages: BulkSummary['messages'] = { NONE: 0, PASSED: 0, FAILED: 0, MISSING_VALUES: 0, ERROR: 0 };
  readonly #rules: Map<string, RuleCount>;
  readonly #outputs: OutputCount[];

  constructor(outputs: readonly Field[], ruleIds: readonly string[]) {
    this.#rules = new Map(ruleIds.map((id) => [id, { count: 0, lastRow: 0 }]));
    this.#outputs = outputs.map((field) => ({
      field,
      values: new Distribution(),
      without: { none: 0, undetermined: 0, conflict: 0, failed: 0 },
    }));
  }

  add({ row, decision, outputs, problems }: RowResult): void {
    this.#rows++;
    if (!decision) {
      this.#badRowCount++;
      for (const problem of problems) {
        if (this.#badRows.length < MAX_BAD_ROWS) this.#badRows.push(structuredClone({ row: row.line, ...problem }));
      }
      return;
    }
    this.#messages[decision.message]++;
    for (const ids of firedByVariable(decision)) {
      for (const id of ids) {
        const rule = this.#rules.get(id) as RuleCount;
        if (rule.lastRow !== this.#rows) rule.count++;
        rule.lastRow = this.#rows;
      }
    }
    for (const [at, { field, values, without }] of this.#outputs.entries()) {
      const value = outputs[at] ?? null;
      const status = value === null ? entry(decision.outcomes, field.name)?.status : undefined;
      if (value !== null) values.add(value);
      else without[status === undefined || status === 'decided' ? 'none' : status]++;
    }
  }

  summary(): Pick<BulkSummary, 'rows' | 'badRowCount' | 'badRows' | 'messages' | 'outputs' | 'rules'> {
    return {
      rows: this.#rows,
      badRowCount: this.#badRowCount,
      badRows: [...this.#badRows],
      messages: { ...this.#messages },
      outputs: this.#outputs.map(({ field, values, without }) => ({
        name: field.name,
        label: labelOf(field),
        ...values.summary(),
        without: { ...without },
      })),
      rules: [...this.#rules].map(([id, { count }]) => ({ id, count })),
    };
  }
}
