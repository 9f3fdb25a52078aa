import { closed, type Phrases } from '../../engine/explain/phrases.ts';
import type { LinkedBlock } from '../../kb/blocks.ts';
import { local } from '../../kb/build-expressions.ts';
import { isExact } from '../../kb/exact-text.ts';
import { isOperation } from '../../kb/expressions.ts';
import type { Expression, ExpressionOf } from '../../kb/model.ts';
import { printExpression } from '../../kb/print.ts';
import { groupBy } from '../../util/collections.ts';
import type { Intervals } from '../../util/intervals.ts';
import { counted, firstFew, listed } from '../../util/wording.ts';
import { type Aspect, conditionOn, type Range, selectionOf } from './aspect.ts';
import { type Group, testsOf } from './group.ts';

const MAX_NAMED = 30;

/** For the low and the high limit: left out, and included. */
const LIMITS = {
  number: [
    ['over', 'at least'],
    ['under', 'at most'],
  ],
  date: [
    ['after', 'on or after'],
    ['before', 'on or before'],
  ],
};

function rangeInWords({ low, high }: Range, said: (value: Expression) => string): string {
  if (low?.isIncluded && high?.isIncluded) return `from ${said(low.value)} to ${said(high.value)}`;
  return [low, high]
    .flatMap((limit, side) => {
      const words = LIMITS[limit?.value.kind === 'date' ? 'date' : 'number'][side];
      return limit ? `${words?.[Number(limit.isIncluded)]} ${said(limit.value)}` : [];
    })
    .join(' and ');
}

/** A test as it follows the name of its item: "whose weight is over 50". */
function ofItem(phrases: Phrases, item: string, words: string): string {
  const name = phrases.term(local(item));
  if (words.startsWith(`${name} is `)) return `that${words.slice(name.length)}`;
  const [before, ...fields] = words.split(`${name}’s `);
  if (before !== '') return `where ${words}`;
  return `whose ${fields.reduce((soFar, field) => soFar + (/[+−×÷] $/.test(soFar) ? '' : / (and|or) $/.test(soFar) ? 'whose ' : 'its ') + field)}`;
}

function anyInWords(phrases: Phrases, each: ExpressionOf<'each'>, isDenied: boolean): string {
  const test = phrases.inside({ chain: [each] } as unknown as LinkedBlock, () => phrases.condition(each.value));
  const items = `${phrases.term(local(each.item))} in ${phrases.term(each.list)}`;
  return `there is ${isDenied ? 'no' : 'at least one'} ${items} ${ofItem(phrases, each.item, test)}`;
}

function testInWords(phrases: Phrases, aspect: Aspect, bands: Intervals): string {
  const { subject, column, sides } = aspect;
  const [each] = subject.kind === 'call' && subject.name === 'any' && !aspect.loop ? subject.args : [];
  if (each?.kind === 'each' && !each.where) return anyInWords(phrases, each, bands[0] === 0);
  if (sides || column.type.kind === 'boolean') return phrases.condition(conditionOn(aspect, bands));
  const { values, ranges, isInverted, hasNone } = selectionOf(column, bands);
  const said = (value: Expression) => phrases.value(value, phrases.shownTypeOf(subject));
  const parts = [...values.map(said), ...ranges.map((range) => rangeInWords(range, said))];
  if (hasNone === !isInverted) parts.push('none');
  const some = ranges.length > 0 && parts.length > 1 ? parts.join(', or ') : firstFew(parts, MAX_NAMED, 'or');
  const denied = parts.length === 2 ? `neither ${parts.join(' nor ')}` : `${parts[1] ? 'anything but' : 'not'} ${some}`;
  const words = isInverted ? denied : some;
  const note = isExact(column.type) && values.length > 0 ? ' (letter case counts)' : '';
  const [list] = subject.kind === 'call' && subject.name === 'count' ? subject.args : [];
  if (list?.kind === 'variable' && !isInverted)
    return `${phrases.term(list)} has ${words.replace(/^over 0$/, 'at least 1')} item`.replace(
      /(?<! 1) item$/,
      ' items',
    );
  return `${closed(phrases.term(subject), /\b(for|whose|that) /)} is ${words}${note}`;
}

/** Two limits on one value are said together: "Loan is more than 4 × Salary and at most 5 × Salary". */
function testsInWords(phrases: Phrases, group: Group, ofItem: boolean): string[] {
  const bySubject = groupBy(testsOf(group, ofItem), ([aspect]) =>
    aspect.sides ? printExpression(aspect.sides[0]) : aspect,
  );
  return [...bySubject.values()].map((tests) => {
    const [first = '', ...rest] = tests.map((test) => testInWords(phrases, ...test));
    const [subject] = tests[0]?.[0].sides ?? [];
    const start = subject ? `${phrases.term(subject)} is ` : '';
    // After "is not", the second limit would seem to be denied too.
    const isShared = first.startsWith(start) && !first.startsWith(`${start}not `);
    const shortened = (words: string) => (isShared && words.startsWith(start) ? words.slice(start.length) : words);
    return [first, ...rest.map(shortened)].join(' and ');
  });
}

/** Commas keep an "and" between tests apart from one inside a test. */
function together(tests: readonly string[]): string {
  if (tests.some((test) => test.includes(', '))) return tests.join(', and ');
  return tests.length > 1 && tests.some((test) => / (and|n?or) /.test(test))
    ? `${tests.slice(0, -1).join(', ')}, and ${tests.at(-1)}`
    : listed(tests);
}

/**
 * The end of a sentence about a group: "when Age is from 18 to 20". With `isForEachItem`, the sentence is about the very
 * items that pass the tests.
 */
function casesInWords(phrases: Phrases, group: Group, isForEachItem: boolean): string {
  const { loop, scope } = group;
  const tests = testsInWords(phrases, group, false);
  if (scope) tests.unshift(isOperation(scope, 'or') ? `(${phrases.condition(scope)})` : phrases.condition(scope));
  if (!loop) return tests.length > 0 ? `when ${together(tests)}` : 'in every case';
  const items = phrases.inside(loop as unknown as LinkedBlock, () => {
    const own = testsInWords(phrases, group, true).map((words) => ofItem(phrases, loop.item, words));
    const [outermost] = loop.chain;
    const names = loop.chain.map(({ item }) => phrases.term(local(item))).toReversed();
    return `${names.join(' of any ')} in ${phrases.term(outermost?.list ?? loop.list)} ${together(own)}`.trim();
  });
  if (isForEachItem) return `for each ${items}${tests.length > 0 ? `, when ${together(tests)}` : ''}`;
  return `when ${together([...tests, `there is at least one ${items}`])}`;
}

export function groupInWords(phrases: Phrases, group: Group, isForEachItem: boolean): string {
  const { lists = [], items = 0 } = group.bounds ?? {};
  const bounds = `at most ${counted(items, 'item')} in ${listed(lists.map((list) => phrases.term(list)))}`;
  return casesInWords(phrases, group, isForEachItem) + (group.bounds ? ` (proved for ${bounds})` : '');
}
