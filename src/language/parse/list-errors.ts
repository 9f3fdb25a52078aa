/** Words the syntax errors in a `for each`, a `for` and an `order by`, which other languages write in other ways. */
import { ticked } from '../../util/wording.ts';
import { textOf } from '../syntax/source-file.ts';
import { type ErrorContext, type Explanation, endsValue, example, spanning, unclosedIn } from './error-context.ts';
import type { Word } from './words.ts';

const HEADING = 'a block of rules for each item starts with `for each`';

function opening({ words, line }: ErrorContext): Explanation | undefined {
  const [first, second, third, fourth] = words as [Word, ...Word[]];
  if (line[0] !== first) return undefined;
  const written = `${first.text} ${second?.text}`;
  if (/^(for|for_?each|each) /i.test(written) && third?.text === 'in' && !/ (each|every|all)$/i.test(written))
    return [first, HEADING, example('for'), 'for each'];
  if (written !== 'for each' && /^for (each|every|all)$/i.test(written))
    return [spanning(first, second), HEADING, example('for'), fourth?.text === 'in' ? 'for each' : undefined];
  if (
    /^end(for|_for)?$/i.test(first.text) &&
    /^(| for| for each)$/.test(
      words
        .slice(1)
        .map(({ text }) => ` ${text}`)
        .join(''),
    )
  )
    return [spanning(first, words.at(-1)), 'a block ends where its indentation does', 'remove this line'];
  if (first.text === 'where' || written === 'order by')
    return [
      first,
      'this belongs to the heading of a `for each`',
      'put it on the `for each` line, or indent it directly under that line',
    ];
  return undefined;
}

export function forEachForms(context: ErrorContext): Explanation | undefined {
  const { entry, words, before, word, previous, next } = context;
  if (entry !== 'Statement' || words.length === 0) return undefined;
  if (
    word?.text === 'for' &&
    next?.text === 'each' &&
    /^(rule|table)$/.test(words[0]?.text ?? '') &&
    !unclosedIn(before)
  ) {
    const help = `put \`for each\` on a line of its own above the ${words[0]?.text}, and indent that under it`;
    return [spanning(word, next), `a ${words[0]?.text} stands in a \`for each\`, and not the other way round`, help];
  }
  if (before.length === 2 && words[0]?.text === 'output' && word?.text === '[')
    return [
      word,
      'an output of each item is declared in a `for each`',
      'under `for each bag in bags`, write `output bag.fee: number`',
    ];
  if (before.length === 2 && words[0]?.text === 'input' && word?.text === '.')
    return [
      word,
      'a fact about each item is a field of its record',
      'add a line like `weight: number` under the `record`',
    ];
  if (words[0]?.text !== 'for' || words[1]?.text !== 'each') return opening(context);
  if (before.length === 3 && word && /^(of|from|on)$/.test(word.text))
    return [word, 'the list of a `for each` follows `in`', example('for'), 'in'];
  if (before.length <= 3 && words[3]?.text !== 'in') {
    const counting = word?.text === ',' ? '; `position(bag)` says where an item stands' : '';
    return [word ?? (previous as Word), 'a `for each` names one item, and then its list', example('for') + counting];
  }
  if (!word || !previous || unclosedIn(before) || !endsValue(previous)) return undefined;
  if (/^(:|do|\{|then|->|→)$/.test(word.text)) {
    const message = `the heading of a \`for each\` does not end with ${ticked(word.text)}`;
    const isAlone = word.text !== '{' && !next;
    return [
      isAlone ? spanning(previous, word) : word,
      message,
      'remove it, and indent the rules under this line',
      isAlone ? previous.text : undefined,
    ];
  }
  if (/^(if|when|with|having)$/i.test(word.text) || word.text === 'WHERE') {
    const isFirst = !before.some(({ text }) => text === 'where');
    return [
      word,
      `items are picked with \`where\`, not ${ticked(word.text)}`,
      example('for'),
      isFirst ? 'where' : undefined,
    ];
  }
  return undefined;
}

const ORDER = 'write it like `order by bag.weight descending, bag.tag`';

export function orderForms({ words, before, word, previous, next }: ErrorContext): Explanation | undefined {
  if (!word || !previous) return undefined;
  const [verb, by] = word.text.toLowerCase() === 'by' ? [previous, word] : [word, next];
  const isMisnamed = by?.text.toLowerCase() === 'by' && /^(order|sort)(ed)?$/i.test(verb.text);
  if (isMisnamed && `${verb.text} ${by.text}` !== 'order by')
    return [spanning(verb, by), 'items are sorted with `order by`', ORDER, 'order by'];
  const hasFor = words.some(({ text }) => text === 'for');
  if (isMisnamed && words[0] !== verb) {
    const help = 'write it like `[bag for bag in bags order by bag.weight]`';
    return [spanning(verb, by), '`order by` stands at the end of a `for`, inside its brackets', help];
  }
  if (!hasFor) return undefined;
  if (previous.text === 'order' && endsValue(before.at(-2)) && before.at(-2)?.text !== 'each')
    return [previous, '`by` is missing after `order`', ORDER, 'order by'];
  const start = before.findLastIndex(({ text }, at) => text === 'by' && before[at - 1]?.text === 'order');
  if (start < 0 || unclosedIn(before) !== unclosedIn(before.slice(0, start))) return undefined;
  if (/^desc(ending)?$/i.test(word.text) && word.text !== 'descending')
    return [word, 'to put the highest first, write `descending`', ORDER, 'descending'];
  if (/^asc(ending)?$/i.test(word.text))
    return [
      spanning(previous, word),
      'the lowest comes first without any word for it',
      `remove ${ticked(word.text)}`,
      previous.text,
    ];
  if (word.text === 'where') return [word, '`where` comes before `order by`', example('for')];
  return previous.text === 'descending' && before.at(-2)?.text === 'by'
    ? [previous, '`descending` comes after what is sorted by', ORDER]
    : undefined;
}

export const BRACKETED_FOR =
  'beside another value, a `for` needs square brackets, like `join([bag.tag for bag in bags], ", ")`';

export function listForms({ word, previous, before }: ErrorContext): Explanation | undefined {
  if (!word || !previous || !endsValue(previous)) return undefined;
  const open = unclosedIn(before);
  const inside = open ? before.slice(before.indexOf(open) + 1) : [];
  const hasFor = inside.some(({ text }, at) => text === 'for' && !unclosedIn(inside.slice(0, at)));
  const form = 'write it like `count(bag for bag in bags where bag.weight > 23)`';
  if (hasFor && /^(if|when)$/.test(word.text))
    return [word, `items are picked with \`where\`, not ${ticked(word.text)}`, form, 'where'];
  if (hasFor && word.text === 'for') {
    const help = 'put one inside the other, like `any(any(… for b in a.parts) for a in items)`';
    return [word, 'only one `for` fits here', help];
  }
  if (hasFor && previous.text === 'each' && before.at(-2)?.text === 'for')
    return [spanning(before.at(-2) as Word, previous), 'inside brackets, `for` takes no `each`', form, 'for'];
  if (hasFor && open?.text === '(' && word.text === ',') {
    const list = spanning(inside[0] as Word, previous);
    return [list, 'this list is not closed before the next value', BRACKETED_FOR, `[${textOf(list)}]`];
  }
  if (open?.text === '(' && word.text === 'for' && inside.some(({ text }) => text === ','))
    return [word, 'this `for` stands beside another value', BRACKETED_FOR];
  if (open && !hasFor && word.text === 'where') return [word, '`where` needs a `for` before it', form];
  if (word.text === '[' && word.from === previous.to) {
    const help =
      'write `item(bags, 2)` or `first(bag for bag in bags where …)`; for rules about every item, use `for each`';
    return [word, 'an item cannot be picked with square brackets', help];
  }
  return undefined;
}
