import { printName } from '../../kb/print.ts';
import { fold, labelOf, literalPattern } from '../../kb/text.ts';
import { fieldsOf } from '../../kb/types.ts';
import { cached } from '../../util/cache.ts';
import { pushTo } from '../../util/collections.ts';
import { type CellNames, namesIn } from '../columns.ts';

const MOST_READINGS = 6;

const labelsByNames = new WeakMap<CellNames, { names: Map<string, string[]>; pattern: RegExp }>();

function labelsIn(cellNames: CellNames) {
  const { inputs, variables, items = [] } = cellNames;
  const names = new Map<string, string[]>();
  const fields = [...inputs, ...variables];
  for (const holder of [...items, ...fields])
    for (const field of fieldsOf(holder.type))
      pushTo(names, fold(labelOf(field)), `${printName(holder.name)}.${printName(field.name)}`);
  for (const field of fields) pushTo(names, fold(labelOf(field)), printName(field.name));
  const labels = [...names.keys()].filter((label) => /\p{L}/u.test(label)).sort((a, b) => b.length - a.length);
  const label = `(?<![\\p{L}\\p{N}_.])(${labels.map(literalPattern).join('|') || '(?!)'})(?![\\p{L}\\p{N}_.(])`;
  // What stands in quotes is matched only to be passed over.
  return { names, pattern: new RegExp(`"[^"]*"|\`[^\`]*\`|${label}`, 'giu') };
}

/** What `Amount * 75%` or `75% of Amount` may mean, with the labels that people see put as the rules spell them. */
export function withLabelsAsNames(text: string, cellNames: CellNames): string[] {
  const { names, pattern } = cached(labelsByNames, cellNames, () => labelsIn(cellNames));
  let readings = [text];
  for (const { 1: label = '', index } of [...text.matchAll(pattern)].reverse()) {
    const meant = namesIn(cellNames).has(label) ? undefined : names.get(fold(label));
    if (!meant) continue;
    const put = (reading: string) =>
      meant.map((name) => reading.slice(0, index) + name + reading.slice(index + label.length));
    readings = readings.flatMap(put).slice(0, MOST_READINGS);
  }
  return readings.map((reading) => reading.replace(/% of /gi, '% * ')).filter((reading) => reading !== text);
}
