import { isMap, isSeq, type Node, type YAMLMap, type YAMLSeq } from 'yaml';
import { isWithin, pathsNamed, pathText } from '../../data/values/names.ts';
import { HornbookError } from '../../kb/errors.ts';
import { type Json, type JsonObject, writeJson } from '../../kb/json.ts';
import { type Field, TODAY } from '../../kb/model.ts';
import { spliced } from '../../util/splice.ts';
import type { CaseFile } from '../case-file.ts';
import type { ItemPaths } from '../item-paths.ts';
import { type CaseChange, type CaseEntries, flatEntries, type GroupedEdits } from './edit.ts';
import { setPart } from './edit-part.ts';
import { YamlText } from './yaml-splice.ts';

const defined = (entries: CaseEntries): JsonObject =>
  Object.fromEntries(Object.entries(entries).filter(([, value]) => value !== undefined)) as JsonObject;

/** What the keys of a case can name. */
interface Names {
  fields: readonly Field[];
  items: ItemPaths;
}

type Find = () => unknown;

/** The map and the key that hold a field of an item, however deep in the nested form that is. */
function placeOf(path: string, find: Find, items: ItemPaths, above = ''): { find: Find; key: string } | undefined {
  const node = find();
  const [bracket, position] = /^\[(\d+)\]/.exec(path.slice(above.length)) ?? [];
  if (isSeq(node) && bracket)
    return placeOf(path, () => (find() as YAMLSeq).items[Number(position) - 1], items, above + bracket);
  for (const key of isMap(node) ? node.items.map((pair) => String(pair.key)) : []) {
    const here = pathText(items.stepsOf(above ? `${above}.${key}` : key) ?? []);
    if (here === path) return { find, key };
    const isOnTheWay = here !== '' && isWithin(path, here);
    const found = isOnTheWay && placeOf(path, () => (find() as YAMLMap).get(key, true), items, here);
    if (found) return found;
  }
  return undefined;
}

/** Sets entries under the spelling that the file already uses, be it a label or another letter case. */
function setEntries(item: YamlText, find: Find, entries: CaseEntries, { fields, items }: Names): void {
  for (const [name, value] of Object.entries(entries)) {
    const place = items.named(name) && placeOf(name, find, items);
    if (place) {
      item.set(place.find, place.key, value);
      continue;
    }
    const map = find();
    const keys = isMap(map) ? map.items.map(({ key }) => String(key)) : [];
    const naming = keys
      .map((key) => ({ key, steps: pathsNamed(fields, key).paths[0]?.steps ?? [key] }))
      .filter(({ steps }) => steps[0] === name);
    const whole = naming.find(({ key }) => key === name) ?? naming.find(({ steps }) => steps.length === 1);
    item.set(find, whole?.key ?? name, value);
    for (const { key } of naming.filter(({ steps }) => steps.length > 1)) item.set(find, key, undefined);
  }
}

function changeCase(item: YamlText, change: CaseChange, file: CaseFile, names: Names): void {
  const find = () => (isSeq(item.root) ? item.root.items[0] : item.root);
  const partOf = (key: string) => () => (isMap(find()) ? (find() as YAMLMap).get(key, true) : undefined);
  if (change.part) {
    if (!file.table) item.unshare(partOf('facts')());
    const findFacts = file.table ? find : partOf('facts');
    if (isMap(findFacts())) {
      setPart(item, findFacts, names.fields, change.part.steps, change.facts);
      return;
    }
  }
  if (file.table) {
    const fields = [...names.fields, ...(file.table.naming ? [file.table.naming] : [])];
    setEntries(item, find, flatEntries(change, file), { ...names, fields });
    return;
  }
  const { facts, expect, status, today, generated, refused, part: _, ...plain } = change;
  if (refused !== undefined) item.set(find, 'refused', refused ?? undefined);
  if (generated !== undefined) item.set(find, 'generated', generated || undefined);
  if (today !== undefined) {
    if (isMap(partOf('facts')())) setEntries(item, partOf('facts'), { [TODAY]: undefined }, names);
    item.set(find, TODAY, today ?? undefined);
  }
  for (const [key, value] of Object.entries(defined(plain))) item.set(find, key, value);
  for (const [key, entries] of Object.entries({ facts, expect, status })) {
    if (!entries) continue;
    item.unshare(partOf(key)());
    if (isMap(partOf(key)())) setEntries(item, partOf(key), entries, names);
    else if (Object.keys(defined(entries)).length > 0) item.set(find, key, defined(entries));
  }
}

function newCase(content: CaseChange, file: CaseFile): JsonObject {
  if (file.table) return defined(flatEntries(content, file));
  const { name, generated, today, facts = {}, goal, verdict, expect, status, missing, refused } = content;
  const filled = (entries: CaseEntries | undefined): Json | undefined =>
    entries && Object.keys(defined(entries)).length > 0 ? defined(entries) : undefined;
  return defined({
    name,
    generated: generated || undefined,
    today: today ?? undefined,
    facts: defined(facts),
    goal,
    verdict,
    expect: filled(expect),
    status: filled(status),
    missing,
    refused: refused ?? undefined,
  });
}

function editLines(text: string, file: CaseFile, edits: GroupedEdits, names: Names): string {
  const lines: (string | undefined)[] = text.trim() === '' ? [] : text.replace(/\n$/, '').split('\n');
  const lineOf = (index: number) => (file.cases[index]?.line ?? 0) - 1;
  for (const [index, change] of edits.changes) {
    const item = new YamlText(lines[lineOf(index)] ?? '', true);
    changeCase(item, change, file, names);
    lines[lineOf(index)] = item.text;
  }
  for (const index of edits.removals) lines[lineOf(index)] = undefined;
  const added = edits.additions.map((content) => writeJson(newCase(content, file)));
  return [...lines, ...added].map((line) => (line === undefined ? '' : `${line}\n`)).join('');
}

/** Applies edits to cases in YAML, JSON or JSON Lines. */
export function editObjects(text: string, file: CaseFile, edits: GroupedEdits, names: Names): string {
  if (file.format === 'jsonl') return editLines(text, file, edits, names);
  const isJson = file.format === 'json';
  const { root } = new YamlText(text, isJson);
  if (!isSeq(root) && file.cases.length > 0)
    throw new HornbookError('its cases are not a plain list; change them in the text of the file');

  // Each case is changed in a text of its own, so that many changes cost one reading of the file.
  const splices = [...edits.changes]
    .sort(([a], [b]) => b - a)
    .map(([index, change]) => {
      const list = root as YAMLSeq;
      const [start = 0, end = 0] = (list.items[index] as Node).range ?? [];
      const from = list.flow ? start : text.lastIndexOf('\n', text.lastIndexOf('-', start - 1)) + 1;
      const item = new YamlText(text.slice(from, end), isJson);
      changeCase(item, change, file, names);
      return { from, to: end, text: item.text };
    });
  const whole = new YamlText(spliced(text, splices), isJson);
  for (const index of [...edits.removals].sort((a, b) => b - a)) whole.remove(whole.root as YAMLSeq, index);
  whole.append(edits.additions.map((content) => newCase(content, file)));
  return whole.text;
}
