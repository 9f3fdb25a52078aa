import type { RuleResult } from '../../../../src/engine/explain/explanation.ts';
import { withoutPositions } from '../../../../src/kb/blocks.ts';
import { EACH_ITEM } from '../../../../src/language/editing/cursor-context.ts';
import type { Description } from '../../../../src/language/editing/description.ts';
import { differingFirst } from '../../../../src/util/collections.ts';
import { fewOf, firstFew } from '../../../../src/util/wording.ts';
import { ruleResultsOf } from '../../../state/reasoning/rule-results.ts';
import type { Answer, Decided } from '../../../state/try/answer.ts';
import { type Entries, type Entry, fieldsOf } from '../../../state/try/entries.ts';

const MOST_ITEMS = 5;

function entered([name, ...fields]: string[], entries: Entries): Entry {
  const entry = entries.get(name ?? '');
  return fields.length === 0 || entry?.kind === 'none' ? entry : entered(fields, fieldsOf(entry));
}

/** What was entered for a field, for each of the items that the path leads through. */
function enteredForItems(path: string[], entries: Entries): Entry[] {
  const step = path.indexOf(EACH_ITEM);
  if (step < 0) return [entered(path, entries)];
  const list = entered(path.slice(0, step), entries);
  return list?.kind === 'list'
    ? list.items.flatMap((item) => enteredForItems(path.slice(step + 1), fieldsOf(item)))
    : [];
}

/** A long list shows each different value before it repeats one. A part is a value, with any label before it. */
function inTurn(parts: string[]): string {
  const hidden = parts.length - fewOf(parts, MOST_ITEMS).length;
  if (hidden === 0) return parts.join('; ');
  const shown = differingFirst(parts, (part) => part.split(': ').at(-1)).slice(0, MOST_ITEMS);
  return `${shown.join('; ')}; and ${hidden} more`;
}

function valuesForItems(variable: string, { lists }: Decided): string {
  const list = lists.find(({ variables }) => variables.includes(variable));
  if (!list) return 'not needed for this answer';
  if (list.items.length === 0) return list.gap ? 'unknown' : 'no items';
  return inTurn(
    list.items.map(({ label, fields }) => `${label}: ${fields.find((each) => each.variable === variable)?.value}`),
  );
}

function resultOfRule(id: string, answer: Decided): string | undefined {
  const results = ruleResultsOf(answer).filter(({ rule }) => rule.id === id);
  if (!results.some(({ item }) => item)) return results[0]?.rule.sentence;
  const itemsWith = (result: RuleResult) => [
    ...new Set(results.flatMap(({ rule, item }) => (rule.result === result && item?.label) || [])),
  ];
  const parts = Object.entries({
    applied: 'applies to',
    open: 'waits for facts on',
    failed: 'fails on',
    overridden: 'is overridden on',
  })
    .map(([result, words]) => [words, itemsWith(result as RuleResult)] as const)
    .flatMap(([words, items]) => (items.length > 0 ? `${words} ${firstFew(items, MOST_ITEMS)}` : []));
  return parts.join('; ') || 'applies to no item';
}

/** The current value in Try of a variable or a field, or the status of a rule, in words. */
export function currentValue(
  { path, itemVariable, rule }: Description,
  answer: Answer | undefined,
  entries: Entries,
): string | undefined {
  if (!answer || (!path && !itemVariable && !rule)) return undefined;
  if (answer.kind !== 'decided') return answer.kind === 'refused' ? undefined : 'nothing, until the errors are mended';
  if (itemVariable) return valuesForItems(itemVariable, answer);
  if (!path) return resultOfRule(rule ?? '', answer);

  const { variables, facts, assumed = [] } = answer.explanation;
  const assumption = (fact: string) => assumed.find(({ name }) => withoutPositions(name) === fact)?.value;
  const standIn = assumption(path.join('.').replaceAll(`.${EACH_ITEM}`, '[]'));
  const inWords = (entry: Entry) => {
    if (entry?.kind === 'typed' || entry?.kind === 'none') return entry.kind === 'typed' ? entry.text : 'none';
    return entry || standIn === undefined ? undefined : `${standIn} (assumed)`;
  };
  if (path.includes(EACH_ITEM)) {
    const all = enteredForItems(path, entries);
    return all.some((entry) => entry?.kind === 'list' || entry?.kind === 'record')
      ? undefined
      : inTurn(all.map((entry) => inWords(entry) ?? 'unknown')) || undefined;
  }
  const variable = variables.find(({ name }) => name === path[0]);
  const whole = variable ?? facts.find(({ name }) => name === path[0]);
  if (whole && path.length === 1 && standIn === undefined)
    return variable && variable.status !== 'decided' ? variable.sentence : whole.value;
  if (variable) return `${path[0]} is ${variable.value}`;
  // An explanation leaves out the fields of a fact, and whatever the question does not rest on.
  const entry = entered(path, entries);
  return inWords(entry) ?? (whole ? (entry ? undefined : 'unknown') : 'not needed for this answer');
}
