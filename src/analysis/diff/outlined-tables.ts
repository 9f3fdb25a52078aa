import type { Run } from '../../engine/evaluation/run.ts';
import type { Type } from '../../kb/model.ts';
import { isPlainScalar } from '../../kb/types.ts';
import { cached } from '../../util/cache.ts';
import type { Encoding } from '../encoding/encoding.ts';
import { choose, type Sym, symOf } from '../encoding/symbolic.ts';
import { isYes, truthOf } from '../encoding/truth.ts';
import { freeFact } from '../examples/free-facts.ts';
import { lowestIn } from '../flat/boxes.ts';
import { factsAt } from '../flat/column.ts';
import { conditionOn } from '../groups/aspect.ts';
import { regionOf } from '../groups/flat-groups.ts';
import { allOf, variable } from '../solver/terms.ts';
import { type Pair, pairOf } from './difference.ts';
import type { FlatDifferences } from './flat-differences.ts';
import { aspectsOf } from './table-groups.ts';
import type { Versions } from './versions.ts';

const LONG_TABLE = 100;
const MAX_CELLS = 40;

/** Whether a table is long, and all its few changes are known. */
export function canBeOutlined({ programs }: Versions, name: string, { isComplete, cells }: FlatDifferences): boolean {
  const { before, after } = pairOf((side) => programs[side].variable(name).variable.type);
  const rows = programs.after.dependencies.rulesFor.get(name) ?? [];
  const isPlain = isPlainScalar(after) && before.kind === after.kind;
  const isRun = cells.every(({ outcomes }) => outcomes.after !== 'refused');
  return isPlain && isRun && isComplete && cells.length <= MAX_CELLS && rows.length >= LONG_TABLE;
}

const outlines = new WeakMap<FlatDifferences, Pair<Sym>>();

/** The table's own values where it has changed, and elsewhere one free value in both versions. */
function outlineOf(versions: Versions, name: string, table: FlatDifferences): Pair<Sym> {
  const { encodings, programs, context, plain, kbs } = versions;
  const { kind } = programs.after.variable(name).variable.type;
  const elsewhere: Sym = { ...freeFact({ kind, optional: true } as Type, context).sym, gap: variable('Bool') };
  const aspects = aspectsOf(table, kbs);
  const cells = table.cells.map(({ region }) => {
    const tests = [...regionOf(aspects, region)].map(([aspect, bands]) =>
      encodings[aspect.version === 0 ? 'after' : 'before'].encoded(conditionOn(aspect, bands)),
    );
    const runs = versions.replay(factsAt(table.columns, lowestIn(region), plain), name) as Pair<Run>;
    return { when: allOf(tests.map((test) => isYes(truthOf(test)))), runs };
  });
  return pairOf((side) =>
    choose(
      cells.map(({ when, runs }) => ({ when, value: symOf(runs[side].settlementOf(name).value, context.spellings) })),
      elsewhere,
    ),
  );
}

/** The two versions without the rows of these tables. What is proved of them holds for the real tables too. */
export const withTablesOutlined = (versions: Versions, tables: readonly [string, FlatDifferences][]): Pair<Encoding> =>
  pairOf((side) => {
    const inputs = versions.inputsOf(side);
    for (const [name, table] of tables)
      inputs.set(name, cached(outlines, table, () => outlineOf(versions, name, table))[side]);
    return versions.encodings[side].over(inputs);
  });
