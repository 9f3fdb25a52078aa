import { Decision } from '../engine/decision.ts';
import { firedByVariable } from '../engine/trace.ts';
import { typeToShow } from '../kb/amounts.ts';
import { withoutPositions } from '../kb/blocks.ts';
import { entry, type Json } from '../kb/json.ts';
import type { Variable } from '../kb/model.ts';
import { labelOf } from '../kb/text.ts';
import { toJson } from '../kb/values.ts';
import { Counts } from '../util/collections.ts';
import { counted, firstFew, ticked } from '../util/wording.ts';
import { Distribution } from './distribution.ts';
import { MissingRowCount } from './missing-row-count.ts';
import type { RowResult } from './row-result.ts';
import type { BadRow, BulkSummary, OutputSummary } from './summary.ts';

const MAX_BAD_ROWS = 1000;

class OutputCount {
  readonly variable: Variable;
  readonly #values = new Distribution();
  readonly #without: OutputSummary['without'] = { none: 0, undetermined: 0, conflict: 0, failed: 0 };
  #total = 0;

  constructor(variable: Variable) {
    this.variable = variable;
  }

  add(value: Json, status: keyof OutputSummary['without'] | 'decided' | undefined): void {
    this.#total++;
    if (value !== null) this.#values.add(value);
    else this.#without[status === undefined || status === 'decided' ? 'none' : status]++;
  }

  summary(): OutputSummary {
    const { name, list } = this.variable;
    const label = labelOf(this.variable) + (list === undefined ? '' : ', for each item');
    return {
      name,
      label,
      total: this.#total,
      ...this.#values.summary(typeToShow(this.variable)),
      without: { ...this.#without },
    };
  }
}

interface RuleCount {
  count: number;
  /** A rule that settles several values counts once in a case. */
  lastCase: number;
}

/** Counts the results of the cases so far. */
export class Tally {
  #rows = 0;
  #cases = 0;
  #badRowCount = 0;
  readonly #badRows: BadRow[] = [];
  readonly #undecided: BulkSummary['undecided'] = { unreadable: 0, refused: 0 };
  readonly #messages: BulkSummary['messages'] = { NONE: 0, PASSED: 0, FAILED: 0, MISSING_VALUES: 0, ERROR: 0 };
  readonly #assumed = new Counts<string>();
  readonly #unchecked = new Counts<string>();
  readonly #missingRows = new MissingRowCount();
  readonly #rules: Map<string, RuleCount>;
  readonly #outputs: OutputCount[];
  readonly #itemOutputs: Map<string, OutputCount>;

  constructor(outputs: readonly Variable[], itemOutputs: readonly Variable[], ruleIds: readonly string[]) {
    this.#rules = new Map(ruleIds.map((id) => [id, { count: 0, lastCase: 0 }]));
    this.#outputs = outputs.map((variable) => new OutputCount(variable));
    this.#itemOutputs = new Map(itemOutputs.map((variable) => [variable.name, new OutputCount(variable)]));
  }

  get cases(): number {
    return this.#cases;
  }

  add({ source, decision, outputs, problems, isRefused }: RowResult): void {
    this.#rows += source.rows.length;
    const isNew = source.part !== 'later';
    if (isNew) this.#cases++;
    if (!decision) {
      this.#badRowCount += source.rows.length;
      if (isNew) this.#undecided[isRefused ? 'refused' : 'unreadable']++;
      for (const problem of problems)
        if (this.#badRows.length < MAX_BAD_ROWS) this.#badRows.push(structuredClone(problem));
      return;
    }
    this.#messages[decision.message]++;
    for (const ids of firedByVariable(decision)) {
      for (const id of ids) {
        const rule = this.#rules.get(id);
        if (!rule || rule.lastCase === this.#cases) continue;
        rule.count++;
        rule.lastCase = this.#cases;
      }
    }
    for (const [at, output] of this.#outputs.entries()) {
      const value = outputs[at] ?? null;
      output.add(value, value === null ? entry(decision.outcomes, output.variable.name)?.status : undefined);
    }
    if (this.#itemOutputs.size > 0) this.#addItems(decision);
    this.#missingRows.add(decision, source.rows[0]?.line);
    if (decision.assumed?.length)
      for (const fact of new Set(decision.assumed.map(withoutPositions))) this.#assumed.add(fact);
    if (decision.unchecked) for (const title of decision.unchecked) this.#unchecked.add(title);
  }

  #addItems(decision: Decision): void {
    for (const { target, item, settlement } of Decision.valuesOf(decision)) {
      if (!item || item.group.gap) continue;
      const { status, value } = settlement;
      this.#itemOutputs.get(target.variable.name)?.add(status === 'decided' ? toJson(value) : null, status);
    }
  }

  /** What the results rest on, beside the facts in the file. */
  notes(): string[] {
    const each = (counts: Counts<string>, shown: (name: string) => string) =>
      firstFew(
        counts.commonestFirst.map(([name, count]) => `${shown(name)} in ${counted(count, 'case')}`),
        5,
      );
    return [
      ...this.#missingRows.notes(),
      ...(this.#assumed.size > 0 ? [`assumed, as not given: ${each(this.#assumed, ticked)}`] : []),
      ...(this.#unchecked.size > 0
        ? [`not checked, for want of facts: ${each(this.#unchecked, (title) => `“${title}”`)}`]
        : []),
    ];
  }

  summary(): Pick<BulkSummary, 'rows' | 'badRowCount' | 'badRows' | 'undecided' | 'messages' | 'outputs' | 'rules'> {
    return {
      rows: this.#rows,
      badRowCount: this.#badRowCount,
      badRows: [...this.#badRows],
      undecided: { ...this.#undecided },
      messages: { ...this.#messages },
      outputs: [...this.#outputs, ...this.#itemOutputs.values()].map((output) => output.summary()),
      rules: [...this.#rules].map(([id, { count }]) => ({ id, count })),
    };
  }
}
