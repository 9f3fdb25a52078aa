/** Tells from the headings which list the rows are items of, and which columns are an item's and which the case's. */

import type { ClaimedColumns } from '../../data/sheets/sheet.ts';
import { shortened } from '../../data/values/cell-text.ts';
import { isWithin, looseName, matchNames, pathsNamed, pathText } from '../../data/values/names.ts';
import { itemVariable } from '../../kb/blocks.ts';
import { HornbookError } from '../../kb/errors.ts';
import type { CompiledKb, Field } from '../../kb/model.ts';
import { nearest } from '../../kb/text.ts';
import { fieldsOf, itemOrSelf } from '../../kb/types.ts';
import { firstFew, listed, ticked } from '../../util/wording.ts';
import { headingOfWhole, itemFieldNamed, type RowList, rowListsOf } from './row-lists.ts';

/** The fields of an item are read as facts of their own, under names like `lines[].amount`. */
export interface ItemColumns extends ClaimedColumns {
  list: RowList;
  idHeading: string;
}

const some = (names: readonly string[], word?: string) =>
  firstFew(
    names.map((name) => ticked(shortened(name))),
    6,
    word,
  );

function without(fields: readonly Field[], [name, ...rest]: readonly string[]): Field[] {
  return fields.flatMap((field) => {
    if (field.name !== name) return field;
    const { type } = field;
    return type.kind === 'record' ? { ...field, type: { ...type, fields: without(type.fields, rest) } } : [];
  });
}

function idHeadingAmong(headings: readonly string[], wanted: string, inputs: readonly Field[]): string {
  const inputOf = (name: string) => pathText(pathsNamed(inputs, name).paths[0]?.steps ?? []);
  const tests = [
    (heading: string) => heading === wanted,
    (heading: string) => looseName(heading) === looseName(wanted),
    (heading: string) => inputOf(wanted) !== '' && inputOf(heading) === inputOf(wanted),
  ];
  const named = headings.filter(Boolean);
  const [found, second] = tests.map((test) => named.filter(test)).find(({ length }) => length > 0) ?? [];
  if (second !== undefined) throw new HornbookError(`two columns are called ${ticked(wanted)}; keep one to group by`);
  if (found !== undefined) return found;
  const closest = nearest(wanted, named, true);
  const help = closest ? `the closest is ${ticked(closest)}` : `it has ${some(named) || 'none'}`;
  throw new HornbookError(`there is no column ${ticked(wanted)} to group by; ${help}`);
}

/** The item's field for each heading that names one. `doubtful` are those that name an input just as well. */
function fieldsByHeading(list: RowList, inputs: readonly Field[], headings: readonly string[]) {
  const fields = new Map<string, string>();
  const doubtful = new Map<string, string>();
  for (const heading of headings) {
    const ofItem = itemFieldNamed(list, heading);
    if (!ofItem) continue;
    const ofCase = pathsNamed(without(inputs, list.steps), heading);
    if (ofCase.paths.length === 0 || (ofItem.exact && !ofCase.exact)) fields.set(heading, pathText(ofItem.steps));
    else if (ofItem.isBare && ofItem.exact === ofCase.exact) doubtful.set(heading, pathText(ofItem.steps));
  }
  return { list, fields, doubtful };
}

type Candidate = ReturnType<typeof fieldsByHeading>;

function chosenList(kb: CompiledKb, headings: readonly string[]): Candidate {
  const lists = rowListsOf(kb);
  const all = lists.map((list) => fieldsByHeading(list, kb.inputs, headings));
  const named = all.filter(({ fields, doubtful }) => fields.size + doubtful.size > 0);
  const open = named.filter(({ list }) => !headingOfWhole(list, kb.inputs, headings));
  const covers = (one: Candidate, other: Candidate) => [...other.fields.keys()].every((key) => one.fields.has(key));
  const [best, rival] = open.filter((one) => open.every((other) => covers(one, other)));
  if (best && !rival) return best;
  if (open[0]) {
    const { list, fields } = best ?? open[0];
    const example = ticked(`${list.name}.${[...fields.values()][0] ?? list.fields[0]?.name}`);
    throw new HornbookError(
      `its columns fit the items of ${listed(open.map((each) => ticked(each.list.name)))}, but a row is one item of one list; put that list before its fields, as in ${example}, and give any other list as JSON in a column of its own`,
    );
  }
  for (const list of named[0] ? [named[0].list] : lists) {
    const whole = headingOfWhole(list, kb.inputs, headings);
    if (whole)
      throw new HornbookError(
        `the column ${ticked(whole)} gives ${ticked(list.name)} within one row, so the rows cannot also be its items; remove it, or do not group the rows`,
      );
  }
  const wanted = lists.map(
    ({ name, fields }) => `an item of ${ticked(name)} has ${some(fields.map((field) => field.name))}`,
  );
  throw new HornbookError(`no column names a field of an item; ${wanted.join(', and ')}`);
}

/** Rows that are the items of a list inside each item would each be taken for an item of the outer list. */
function refuseInnerItems({ list, fields }: Candidate, unused: readonly string[]): void {
  for (const { name, type } of list.fields) {
    if (type.kind !== 'list' || [...fields.values()].some((path) => isWithin(path, name))) continue;
    const inner = fieldsOf(itemOrSelf(type));
    const named = [...inner, { name, type: itemOrSelf(type) }];
    const heading = unused.find((each) => inner.length > 0 && pathsNamed(named, each).paths.length > 0);
    if (heading === undefined) continue;
    throw new HornbookError(
      `${ticked(heading)} is a field of the ${ticked(name)} inside an item, but each row is one item of ${ticked(list.name)}; give its ${ticked(name)} as JSON in a column of that name, or in columns like ${ticked(`${name}[1].${inner[0]?.name}`)}`,
    );
  }
}

/** Throws a `HornbookError` if the headings leave anything open. `reserved` are the names of results. */
export function itemColumns(
  kb: CompiledKb,
  headings: readonly string[],
  groupBy: string,
  reserved: ReadonlySet<string>,
): ItemColumns {
  const idHeading = idHeadingAmong(headings, groupBy.trim(), kb.inputs);
  const chosen = chosenList(kb, headings);
  const { list, fields, doubtful } = chosen;
  const inputs = without(kb.inputs, list.steps);
  for (const [heading, field] of doubtful) {
    if ([...fields.values()].includes(field)) continue;
    throw new HornbookError(
      `${ticked(heading)} can be a fact of the whole case or a field of each item; call the items' column ${ticked(`${list.name}.${field}`)}, and ${ticked(heading)} is then the case's`,
    );
  }
  const unused = headings.filter(
    (heading) =>
      heading !== '' &&
      heading !== idHeading &&
      !fields.has(heading) &&
      !reserved.has(heading) &&
      pathsNamed(inputs, heading).paths.length === 0,
  );
  refuseInnerItems(chosen, unused);
  // A near miss of an assumed field, or a heading in another currency, is refused as it is for any other fact.
  const unprefixed = (heading: string) => {
    const [, word = '', rest = ''] = /^(.*?)[.:/] *(.+)$/s.exec(heading) ?? [];
    return pathsNamed(list.prefixes, word).paths.length > 0 ? rest : heading;
  };
  const ambiguous = [...fields.keys()].filter((heading) => (itemFieldNamed(list, heading)?.rivals.length ?? 0) > 1);
  const names = [...new Set(fields.values()), ...ambiguous, ...unused.map(unprefixed)];
  const fault = matchNames(list.fields, names).find((match) => match.fault)?.fault;
  if (fault) throw new HornbookError(fault);
  const asFact = ({ name, type, assume }: Field): Field => ({ name: itemVariable(list.name, name), type, assume });
  const given = list.fields.filter(({ name }) => [...fields.values()].some((path) => isWithin(path, name)));
  return {
    list,
    idHeading,
    fields: [...inputs, ...given.map(asFact)],
    names: new Map([...fields].map(([heading, field]) => [heading, itemVariable(list.name, field)])),
  };
}
