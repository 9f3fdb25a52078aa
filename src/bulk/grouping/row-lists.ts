/** The lists among the inputs whose items can each be a row of a file. */
import { pathsNamed } from '../../data/values/names.ts';
import type { FactPath } from '../../engine/facts/fact-paths.ts';
import { Blocks } from '../../kb/blocks.ts';
import type { CompiledKb, Field } from '../../kb/model.ts';
import { fieldsOf } from '../../kb/types.ts';
import { startsWith } from '../../util/collections.ts';
import { ticked } from '../../util/wording.ts';

export interface RowList {
  /** Such as `lines` or `claim.bills`. */
  name: string;
  steps: string[];
  /** The given fields of an item. */
  fields: Field[];
  /** A record under each word that may stand before a field in a heading, as `line` does in `line.amount`. */
  prefixes: Field[];
}

export function rowListsOf(kb: Pick<CompiledKb, 'inputs' | 'blocks'>): RowList[] {
  const blocks = new Blocks(kb.blocks).all;
  const listsAmong = (among: readonly Field[], above: string[]): RowList[] =>
    among.flatMap(({ name: own, label, type }) => {
      const steps = [...above, own];
      if (type.kind !== 'list') return listsAmong(fieldsOf(type), steps);
      if (type.item.kind !== 'record') return [];
      const [name, { fields }] = [steps.join('.'), type.item];
      const items = blocks.flatMap(({ item, itemList }) => (itemList.name === name ? item : []));
      const words = new Set([name, `${name}[]`, own, label ?? own, type.item.name ?? own, ...items]);
      const prefixes = [...words].map((word): Field => ({ name: word, type: { kind: 'record', fields } }));
      return { name, steps, fields, prefixes };
    });
  return listsAmong(kb.inputs, []);
}

/** The field of an item that a heading names, with or without a word for the list before it. */
export function itemFieldNamed({ fields, prefixes }: RowList, heading: string) {
  const bare = pathsNamed(fields, heading);
  const [path] = bare.paths;
  if (path) return { steps: path.steps, isBare: true, exact: bare.exact, rivals: bare.paths };
  const { paths, exact } = pathsNamed(prefixes, heading);
  const inner = paths.find(({ steps }) => steps.length > 1);
  return inner && { steps: inner.steps.slice(1), isBare: false, exact, rivals: [] as FactPath[] };
}

/** The heading under which a row gives this list as a whole, or its items by position. */
export const headingOfWhole = (list: RowList, inputs: readonly Field[], headings: readonly string[]) =>
  headings.find((heading) => pathsNamed(inputs, heading).paths.some(({ steps }) => startsWith(steps, list.steps)));

/** For a file that plainly has one row for each item: their list, and the heading that is likeliest to name their case. */
export function likelyGrouping(kb: CompiledKb, headings: readonly string[]) {
  const unused = headings.filter((heading) => heading !== '' && pathsNamed(kb.inputs, heading).paths.length === 0);
  const list = rowListsOf(kb).find(
    (each) =>
      !headingOfWhole(each, kb.inputs, headings) &&
      unused.filter((heading) => itemFieldNamed(each, heading)).length >= Math.min(2, each.fields.length),
  );
  if (!list) return undefined;
  const others = unused.filter((heading) => !itemFieldNamed(list, heading));
  const id = others.find((heading) => /(id|no|nr|number|ref|reference)\.?$/i.test(heading)) ?? others[0];
  return { list, id };
}

/** Advice for such a file, if it was read as if it had one row for each case. */
export function groupingHint(kb: CompiledKb, headings: readonly string[]): string | undefined {
  const { list, id } = likelyGrouping(kb, headings) ?? {};
  if (!list) return undefined;
  const example = id === undefined ? '' : `, which may be ${ticked(id)}`;
  return `each row seems to be one item of ${ticked(list.name)}; to gather the rows of a case, give --group-by the column that they share${example}`;
}
