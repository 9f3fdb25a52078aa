/** Matches the headings and keys that people write to the rules' inputs, by name or label and in any letter case. */

import { hasAssumptions } from '../../engine/facts/assumed.ts';
import { type FactPath, findFact, hasBadPosition, NO_SUCH_POSITION } from '../../engine/facts/fact-paths.ts';
import { markOf } from '../../kb/marks.ts';
import type { Field, Type } from '../../kb/model.ts';
import { describeType } from '../../kb/print.ts';
import { fold, labelOf, nearest } from '../../kb/text.ts';
import { itemOrSelf } from '../../kb/types.ts';
import { cached } from '../../util/cache.ts';
import { pushTo, uniqueBy } from '../../util/collections.ts';
import { listed, ticked } from '../../util/wording.ts';
import { trimmed } from './cell-text.ts';
import { splitHeading } from './currencies.ts';
import { suits } from './marked-numbers.ts';
import { nearlyAssumed } from './nearly-assumed.ts';

export const looseName = (name: string): string => fold(name).replace(/[\s_\-`\u200b\ufeff]+/g, '');

/** A path as it is declared, such as `bags[2].weight`. */
export const pathText = (steps: FactPath['steps']): string =>
  steps.map((step, at) => (typeof step === 'number' ? `[${step + 1}]` : at === 0 ? step : `.${step}`)).join('');

/** Whether `path` is `whole` itself, or a field or item of it. */
export const isWithin = (path: string, whole: string): boolean =>
  path === whole || path.startsWith(`${whole}.`) || path.startsWith(`${whole}[`);

/** The index, from 0, of the item of `list` that a path leads to or into. */
export const itemIndexIn = (list: string, path: string): number | undefined =>
  path.startsWith(`${list}[`) ? Number.parseInt(path.slice(list.length + 1), 10) - 1 : undefined;

/** Where a path leads once the item at `position`, counted from 1, has left `list`. Undefined if it led into that item. */
export function afterRemoval(path: string, list: string, position: number): string | undefined {
  const [, written, rest] = (path.startsWith(list) && /^\[(\d+)\](.*)$/s.exec(path.slice(list.length))) || [];
  if (written === undefined || Number(written) < position) return path;
  return Number(written) === position ? undefined : `${list}[${Number(written) - 1}]${rest}`;
}

function follow(type: Type, rest: string, soFar: FactPath): FactPath[] {
  if (rest === '') return [soFar];
  if (type.kind === 'record') return loosePaths(type.fields, rest.replace(/^[.:/]/, ''), soFar);
  const [bracket, position] = /^\[([1-9]\d{0,3})\]/.exec(rest) ?? [];
  if (type.kind !== 'list' || !bracket) return [];
  return follow(type.item, rest.slice(bracket.length), {
    steps: [...soFar.steps, Number(position) - 1],
    field: { name: soFar.field.name, type: type.item },
    label: `${soFar.label}, item ${position}`,
  });
}

const pathTo = (field: Field, parent?: FactPath): FactPath => ({
  steps: [...(parent?.steps ?? []), field.name],
  field,
  label: parent ? `${parent.label}: ${labelOf(field)}` : labelOf(field),
});

const looseNames = new WeakMap<Field, string[]>();

const namesOf = (field: Field): string[] =>
  cached(looseNames, field, () => [...new Set([field.name, field.label ?? field.name].map(looseName))]);

function loosePaths(fields: readonly Field[], key: string, parent?: FactPath): FactPath[] {
  return fields.flatMap((field) =>
    namesOf(field).flatMap((name) =>
      name && key.startsWith(name) ? follow(field.type, key.slice(name.length), pathTo(field, parent)) : [],
    ),
  );
}

interface PathsNamed {
  paths: FactPath[];
  exact: boolean;
  /** What a heading such as "Amount (USD)" would name, but for its sign. */
  unsuited?: FactPath;
}

function pathsSpelt(fields: readonly Field[], name: string): PathsNamed {
  const exact = findFact(fields, name);
  if (exact) return { paths: [exact], exact: true };
  const labelled = fields.filter(({ label }) => label === name).map((field) => pathTo(field));
  const found = labelled.length > 0 ? labelled : loosePaths(fields, looseName(name));
  return { paths: uniqueBy(found, ({ steps }) => pathText(steps)), exact: false };
}

const markAt = ({ field }: FactPath) => markOf(itemOrSelf(field.type));

/**
 * The paths that a heading or key can name. If there are several, it is ambiguous. The name of money or of a percentage
 * may be followed by its sign.
 */
export function pathsNamed(fields: readonly Field[], written: string): PathsNamed {
  const name = trimmed(written).normalize('NFC');
  const found = pathsSpelt(fields, name);
  const split = found.paths.length === 0 && splitHeading(name);
  if (!split) return found;
  const marked = pathsSpelt(fields, split.name).paths.filter((path) => markAt(path).unit);
  const paths = marked.filter((path) => suits(split.sign, markAt(path)));
  return { paths, exact: false, ...(paths.length === 0 && marked[0] && { unsuited: marked[0] }) };
}

function faultOfUnknown(fields: readonly Field[], name: string, unsuited: FactPath | undefined, given: string[]) {
  if (hasBadPosition(fields, name)) return `${ticked(name)} ${NO_SUCH_POSITION}`;
  if (unsuited && !given.includes(pathText(unsuited.steps))) {
    const wanted = describeType({ kind: 'number', ...markAt(unsuited) });
    return `${ticked(name)} cannot stand for ${ticked(pathText(unsuited.steps))}, which is ${wanted}; convert the values, and correct the name`;
  }
  const meant = hasAssumptions(fields) && nearlyAssumed(fields, trimmed(name), given);
  if (!meant) return undefined;
  return `${ticked(name)} is not an input, but is nearly ${ticked(meant)}; correct it or remove it, as a fact would be assumed in its place`;
}

export interface NameMatch {
  path?: FactPath;
  /** Why this name cannot be used, when it is neither matched nor simply unknown. */
  fault?: string;
}

/** Matches the names of one row or object together. An exact match wins, and a tie is a fault. */
export function matchNames(fields: readonly Field[], names: readonly string[]): NameMatch[] {
  const found = names.map((name) => ({ name, ...pathsNamed(fields, name) }));
  const namesByPath = new Map<string, typeof found>();
  for (const each of found) {
    const [path, other] = each.paths;
    if (path && !other) pushTo(namesByPath, pathText(path.steps), each);
  }
  const given = [...namesByPath.keys()];
  return found.map((each) => {
    const [path, other] = each.paths;
    if (!path) {
      const fault = faultOfUnknown(fields, each.name, each.unsuited, given);
      return fault ? { fault } : {};
    }
    if (other) {
      const names = each.paths.map(({ steps }) => ticked(pathText(steps)));
      return { fault: `${ticked(each.name)} can mean ${listed(names, 'or')}; write the exact name` };
    }
    const all = namesByPath.get(pathText(path.steps)) ?? [];
    const best = all.some(({ exact }) => exact) ? all.filter(({ exact }) => exact) : all;
    if (!best.includes(each)) return {};
    if (best.length === 1) return { path };
    const names = listed(best.map(({ name }) => ticked(name)));
    return { fault: `${ticked(pathText(path.steps))} is given twice, as ${names}; keep one` };
  });
}

/** The declared name or path that an unknown one comes closest to. */
export function closestName(fields: readonly Field[], name: string, plausible = false): string | undefined {
  const cut = name.lastIndexOf('.');
  const parent = cut > 0 ? pathsNamed(fields, name.slice(0, cut)).paths[0] : undefined;
  const type = parent && itemOrSelf(parent.field.type);
  const inside = parent && type?.kind === 'record';
  const names = (inside ? type.fields : fields).map((field) => field.name);
  const closest = nearest(inside ? name.slice(cut + 1) : name, names, plausible);
  return closest && inside ? `${pathText(parent.steps)}.${closest}` : closest;
}

export function closestHint(fields: readonly Field[], name: string): string {
  const closest = closestName(fields, name);
  return closest ? `; the closest name is ${ticked(closest)}` : '';
}
