import { Decision } from '../engine/decision.ts';
import { missingRowsOf } from '../engine/why/missing-rows.ts';
import { labelOf, ownNameOf } from '../kb/text.ts';
import { cached } from '../util/cache.ts';
import { groupBy } from '../util/collections.ts';
import { counted } from '../util/wording.ts';

const MAX_EXAMPLES = 3;

/** Counts the cases in which a sheet had no row for a value, and keeps the first few to point at. */
export class MissingRowCount {
  /** By what became of the value. */
  readonly #found = new Map<string, { cases: number; examples: string[] }>();

  /** `line` is where the case begins. */
  add(decision: Decision, line: number | undefined): void {
    // The shortcut reads no sheet, and asking for its run would decide the case again.
    if (Decision.traceOf(decision)) return;
    const run = Decision.runOf(decision);
    if (run.emptyLookups.length === 0) return;
    const byFate = groupBy(missingRowsOf(run), ({ value: { target, settlement } }) => {
      const label = labelOf({ ...target.variable, name: ownNameOf(target.variable) });
      return `${label} ${settlement.status === 'none' ? 'has no value' : 'took its default'}`;
    });
    for (const [fate, [first]] of byFate) {
      const found = cached(this.#found, fate, () => ({ cases: 0, examples: [] as string[] }));
      found.cases++;
      const why = found.examples.length < MAX_EXAMPLES && first?.why();
      if (why) found.examples.push(`${why} (the case in row ${line})`);
    }
  }

  notes(): string[] {
    return Array.from(
      this.#found,
      ([fate, { cases, examples }]) =>
        `${fate} in ${counted(cases, 'case')}, as ${examples.join('; ')}${cases > examples.length ? '; and so on' : ''}`,
    );
  }
}
