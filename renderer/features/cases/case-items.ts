/** Lays out the items of one case as tables, with what the case expects of each beside its facts. */
import { judgedBy } from '../../../src/cases/case-fields.ts';
import { caseContrast } from '../../../src/cases/contrast.ts';
import { itemPathsOf } from '../../../src/cases/item-paths.ts';
import { inWords, statusInWords } from '../../../src/data/values/in-words.ts';
import { pathText } from '../../../src/data/values/names.ts';
import { findFact, valueAt } from '../../../src/engine/facts/fact-paths.ts';
import { entry, type Json } from '../../../src/kb/json.ts';
import type { CompiledKb, Variable } from '../../../src/kb/model.ts';
import { labelOf } from '../../../src/kb/text.ts';
import { fieldsOf, isCompound } from '../../../src/kb/types.ts';
import { groupBy, uniqueBy } from '../../../src/util/collections.ts';
import type { CaseRow } from '../../state/cases/store.ts';
import { labelAt } from '../../state/try/item-names.ts';

export interface CaseItem {
  label: string;
  /** `actual` is set where the expectation is not met. Both are empty for what is not judged. */
  expected: { text: string; actual?: string }[];
  facts: string[];
}

export interface CaseItemTable {
  list: string;
  headings: { expected: string[]; facts: string[] };
  items: CaseItem[];
  /** How many are left out. */
  others: number;
}

const MAX_ITEMS = 30;

/** The items that fail come first, as the panel shows only a few rows at a time. */
export function caseItemTables({ content, result }: Pick<CaseRow, 'content' | 'result'>, kb: CompiledKb) {
  const paths = itemPathsOf(kb);
  const judged = [...judgedBy([content])].flatMap((path) => paths.named(path) ?? []);
  const differences = new Map(result.differences.map((difference) => [difference.variable, difference]));
  const { compare } = new Intl.Collator('en', { numeric: true });

  function expectation(path: string, variable: Variable): CaseItem['expected'][number] {
    const difference = differences.get(path);
    if (difference) {
      const { expected, actual } = caseContrast(difference, kb);
      return { text: expected, actual };
    }
    const [value, status] = [entry(content.expect, path), entry(content.status, path)];
    if (value !== undefined && value !== null) return { text: inWords(value, variable) };
    return { text: status || value === null ? statusInWords(status ?? 'none') : '' };
  }

  return [...groupBy(paths.variables, ({ list = '' }) => list)].flatMap(([list, variables]): CaseItemTable[] => {
    const own = judged.filter(({ variable }) => variable.list === list);
    const given = paths
      .pathsIn(content.facts, variables[0] as Variable, Infinity)
      .flatMap((path) => paths.named(path) ?? []);
    const all = uniqueBy(
      [...own, ...given].map(({ steps }) => ({ steps: steps.slice(0, -1), path: pathText(steps.slice(0, -1)) })),
      ({ path }) => path,
    ).sort((a, b) => compare(a.path, b.path));
    const columns = variables.filter((variable) => own.some((each) => each.variable === variable));
    const fields = fieldsOf(findFact(kb.inputs, all[0]?.path ?? '')?.field.type).filter(
      ({ type }) => !isCompound(type),
    );
    if (all.length === 0 || columns.length + fields.length === 0) return [];
    const pathOf = (item: string, { name }: Variable) => item + name.slice(`${list}[]`.length);
    const fails = (item: string) => Number(columns.some((column) => differences.has(pathOf(item, column))));
    const items = all
      .toSorted((a, b) => fails(b.path) - fails(a.path))
      .slice(0, MAX_ITEMS)
      .map(({ steps, path }) => ({
        label: labelAt(paths.fields, path),
        expected: columns.map((column) => expectation(pathOf(path, column), column)),
        facts: fields.map((field) => {
          const value = valueAt(content.facts, [...steps, field.name]) as Json | undefined;
          return value === undefined ? '' : inWords(value, field);
        }),
      }));
    const headings = { expected: columns.map(labelOf), facts: fields.map(labelOf) };
    return [{ list, headings, items, others: all.length - items.length }];
  });
}
