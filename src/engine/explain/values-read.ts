/** Picks the values that an explanation shows beside a test or a calculation. */
import { partsOf, pathOf, walk } from '../../kb/expressions.ts';
import { withCommas } from '../../kb/limits.ts';
import type { Expression, Rule, Type } from '../../kb/model.ts';
import { printExpression } from '../../kb/print.ts';
import { constantOf, type RuntimeValue } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import { capitalised } from '../../util/wording.ts';
import { localsReadBy } from '../evaluation/repeats.ts';
import type { Run } from '../evaluation/run.ts';
import { MarkedRecord } from '../facts/marked-record.ts';
import type { ValueRead } from './explanation.ts';
import { type Phrases, valueInWords } from './phrases.ts';
import { tellingFirst, tellingItems } from './telling-items.ts';

interface Reader {
  run: Run;
  phrases: Phrases;
  rule: Rule;
  /** The paths of the facts that were assumed. */
  assumed: ReadonlySet<string>;
}

/** A list that is shown again for each item, or the parts of a total, is cut short after this many. */
const MOST_ITEMS = 12;

/** Items looked through for those that a test turns on. To look through a long list for each of its items has no end. */
const MOST_SEARCHED = 200_000;

const chosen = new WeakMap<RuntimeValue[], number[]>();

const itemsAround = ({ phrases, rule }: Reader): string[] =>
  phrases.blocks.of(rule)?.chain.map(({ item }) => item) ?? [];

const NO_LOOPS: ReadonlySet<string> = new Set();

/** Whether it reads the item of a `for` that is around it, and so has no one value. `items` are those of blocks. */
function readsLoopItem(expression: Expression, loops: ReadonlySet<string>, items: readonly string[]): boolean {
  if (expression.kind === 'local') return loops.has(expression.name) || !items.includes(expression.name);
  return partsOf(expression).some((part) => readsLoopItem(part, loops, items));
}

/** The calculated sides of a test, then each fact and variable that it reads. */
function partsShown(expression: Expression, sides: Expression[], reader: Reader): Expression[] {
  const { run, phrases } = reader;
  const items = itemsAround(reader);
  const isNamed = (part: Expression, loops: ReadonlySet<string>) =>
    pathOf(part) || (part.kind === 'field' && pathOf(part, 'local') && !readsLoopItem(part, loops, items));
  const read = sides.filter((side) => !isNamed(side, NO_LOOPS) && constantOf(side) === undefined);
  const collect = (part: Expression, loops: ReadonlySet<string>): void => {
    if (isNamed(part, loops)) return void read.push(part);
    // The items ahead are too many to show, and a summary of them is shown in their place.
    const isSummary = items.length > 0 && part.kind === 'call' && part.args[0]?.kind === 'each' && loops.size === 0;
    const isShown =
      part.kind === 'call' && (isSummary || !readsLoopItem(part, loops, items)) && !phrases.itemAfter(part);
    if (part !== expression && isShown) read.push(part);
    // The facts of the items would not show what the rules concluded for them, so each one's part stands in their place.
    const showsParts =
      part.kind === 'each' &&
      loops.size === 0 &&
      (items.length === 0 || pathOf(part.list, 'local')) &&
      phrases.readsItemField(part.value);
    if (showsParts) read.push(part);
    const inside = part.kind === 'each' ? new Set(loops).add(part.item) : loops;
    for (const [at, inner] of partsOf(part).entries())
      if (at > 0 || !showsParts) collect(inner, at > 0 ? inside : loops);
  };
  collect(expression, NO_LOOPS);
  for (const formula of run.program.dependencies.calledBy([expression])) {
    walk(formula.body, (part) => part.kind === 'variable' && read.push(part));
  }
  return read;
}

/** Works out the words once, and gives a function that reads the values for the item that the run is at. */
export function valuesRead(
  expression: Expression,
  sides: Expression[],
  reader: Reader,
  evaluate: (part: Expression) => RuntimeValue,
): () => ValueRead[] {
  const { phrases, rule } = reader;
  const isAssumed = (part: Expression): boolean => {
    if (part.kind === 'variable') return reader.assumed.has(part.name);
    const record = part.kind === 'field' && reader.assumed.size > 0 && evaluate(part.of);
    return record instanceof MarkedRecord && part.kind === 'field' && !!record.assumed?.has(part.name);
  };
  let searchesLeft = MOST_SEARCHED;
  const searches = new Map<Expression, Expression | undefined>();
  const inWords = (part: Expression, type: Type | undefined): string => {
    const value = evaluate(part);
    const isRepeated = rule.block !== undefined || (part.kind === 'each' && phrases.readsItemField(part));
    if (!isRepeated || !Array.isArray(value) || value.length <= MOST_ITEMS + 2) return valueInWords(value, type);
    const search = cached(searches, part, () => tellingItems(part, expression, itemsAround(reader)));
    const marks = search && searchesLeft > 0 ? evaluate(search) : null;
    // A search that reads no item is the same for each of them, and is made once.
    if (search && localsReadBy(search).length > 0) searchesLeft -= value.length;
    const shown = Array.isArray(marks) ? cached(chosen, marks, () => tellingFirst(marks, MOST_ITEMS)) : undefined;
    const items = shown?.map((at) => value[at] as RuntimeValue) ?? value.slice(0, MOST_ITEMS);
    return `${valueInWords(items, type)} and ${withCommas(value.length - MOST_ITEMS)} more`;
  };
  const parts = new Map(partsShown(expression, sides, reader).map((part) => [printExpression(part), part]));
  const shown = [...parts].map(([name, part]) => ({
    name,
    part,
    label: capitalised(phrases.value(part)),
    type: phrases.shownTypeOf(part),
  }));
  return () =>
    shown.map(({ name, part, label, type }) => ({
      name,
      label,
      value: inWords(part, type) + (isAssumed(part) ? ', assumed' : ''),
    }));
}
