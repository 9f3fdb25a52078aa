import { call, joined, local, numeral, operation } from '../../kb/build-expressions.ts';
import { pathOf } from '../../kb/expressions.ts';
import { equal } from '../../kb/logic.ts';
import type { Expression, Type } from '../../kb/model.ts';
import { printValue } from '../../kb/print.ts';
import { constantOf } from '../../kb/values.ts';
import { ConstraintReader, type Constraints } from '../../language/check/shadowed-values.ts';
import { overlap } from '../../util/intervals.ts';
import type { FeelValue } from './feel-values.ts';

interface Row {
  conditions: Expression[];
  value: FeelValue;
}

export interface Overlaps {
  /** Whether any two rows may match at once although the hit policy forbids it. */
  canBreak: boolean;
  /** The condition under which such rows match together and agree, which the engine would not report as a conflict. */
  unnoticed: Expression | undefined;
}

function mayBothHold(a: Constraints, b: Constraints): boolean {
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    const [one, other] = [a[i] as Constraints[0], b[j] as Constraints[0]];
    if (one.subject === other.subject && !overlap(one.values, other.values)) return false;
    if (one.subject <= other.subject) i++;
    else j++;
  }
  return true;
}

/** A Unique table lets only one row match, and an Any table only rows with the very same result. */
export function overlapsIn(rows: readonly Row[], subjects: readonly FeelValue[], policy: 'UNIQUE' | 'ANY'): Overlaps {
  const reader = new ConstraintReader(
    new Map(subjects.flatMap(({ expression, type }): [Expression, Type][] => (type ? [[expression, type]] : []))),
    // The limits of every subject hold here, not only those of an input.
    new Set(subjects.flatMap(({ expression }) => pathOf(expression)?.[0] ?? [])),
  );
  const read = rows.map(({ conditions, value }) => {
    const result = constantOf(value.expression);
    const spelling = result === undefined ? undefined : printValue(result);
    return { conditions, demands: reader.constraintsOf(conditions), result, spelling, isUnnoticed: false };
  });
  let canBreak = false;
  for (const [at, row] of read.entries()) {
    for (let next = at + 1; next < read.length; next++) {
      const other = read[next] as typeof row;
      if (!mayBothHold(row.demands, other.demands)) continue;
      const areWritten = row.result !== undefined && other.result !== undefined;
      if (policy === 'ANY' && areWritten && row.spelling === other.spelling) continue;
      canBreak = true;
      const mayAgree = areWritten ? equal(row.result ?? null, other.result ?? null) === true : policy === 'UNIQUE';
      if (mayAgree) row.isUnnoticed = other.isUnnoticed = true;
    }
  }
  const involved = read.filter(({ isUnnoticed }) => isUnnoticed);
  if (involved.length === 0) return { canBreak, unnoticed: undefined };
  const matches = involved.map(({ conditions }) => joined('and', conditions));
  if (matches.length === 2) return { canBreak, unnoticed: joined('and', matches) };
  const [list, row] = [{ kind: 'list' as const, items: matches }, local('matches')];
  const matching = call('count', { kind: 'each', item: 'matches', list, where: row, value: row });
  return { canBreak, unnoticed: operation('>', matching, numeral(1)) };
}
