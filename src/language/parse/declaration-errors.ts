/** Words the syntax errors in named types, currencies, assumptions and the name of what is concluded. */
import { ticked } from '../../util/wording.ts';
import { type ErrorContext, type Explanation, example, spanning } from './error-context.ts';
import { isArrow, type Word } from './words.ts';

function namedType({ words, before, word, previous, line }: ErrorContext): Explanation | undefined {
  if (before.length === 3 && word?.kind === 'text' && previous?.text === '=')
    return [word, 'choices follow `one of`', example('type'), `one of ${word.text}`];
  if (words.slice(2).some(({ text }, at) => text === ':' && at > 0))
    return [
      words[0] as Word,
      'a type with fields is a `record`',
      'write `record Bag`, and indent lines like `weight: number` under it',
      line[0] === words[0] || words[2]?.text === '=' ? undefined : 'record',
    ];
  if (before.length !== 2 || !previous) return undefined;
  const isSign = word?.text === ':' || word?.text === 'is';
  return [
    spanning(previous, isSign ? word : previous),
    'a `type` has `=` after its name',
    example('type'),
    isSign ? `${previous.text} =` : undefined,
  ];
}

function currency({ before, word, previous, line }: ErrorContext): Explanation | undefined {
  const money = previous?.text === 'in' ? before.at(-2) : previous;
  if (
    money?.text !== 'money' ||
    !word ||
    !line.includes(money) ||
    !/^(:|=|of|optional)$/.test(before[before.indexOf(money) - 1]?.text ?? '')
  )
    return undefined;
  const rest = line.slice(line.indexOf(word));
  const last = word.text === '(' && rest[2]?.text === ')' ? rest[2] : word;
  const code = /^\W?([A-Z]{3})\W?$/.exec((last === word ? word : rest[1])?.text ?? '')?.[1];
  if (!code && !/^[\p{Sc}(]$/u.test(word.text)) return undefined;
  const meant = code && `money in ${code}`;
  return [
    spanning(money, last),
    'a currency is named by its three capital letters, after `in`',
    `write ${ticked(meant ?? 'money in EUR')}`,
    meant,
  ];
}

export function declarationForms(context: ErrorContext): Explanation | undefined {
  const { entry, words, before, word, previous, next, part, line } = context;
  const found = currency(context) ?? (part === 'type' && !words.some(isArrow) ? namedType(context) : undefined);
  if (found || !word || !previous) return found;
  if (/^(assume|because)$/.test(previous.text) && line[0] === previous && /^[:=]$/.test(word.text))
    return [
      spanning(previous, word),
      `${ticked(previous.text)} takes no ${ticked(word.text)}`,
      example(previous.text),
      previous.text,
    ];
  if (part === 'because' && previous.text === 'because')
    return [spanning(word, line.at(-1)), 'the words of a `because` go in quotes', example('because')];
  if (part === 'because' && word.text === '+')
    return [word, 'a `because` is one text, with values in braces', example('because')];
  if (part === 'table' && previous.text === 'from' && before.length > 2)
    return [word, 'the name of the file goes in quotes', 'write it like `table excesses from "excesses.csv"`'];
  const isFact = (words[0]?.text === 'input' && entry === 'Statement') || entry === 'RecordField';
  const isDefault =
    /^(default|assumed|assuming|=)$/.test(word.text) &&
    !line.slice(line.indexOf(word)).some(({ text }) => text === ':');
  if (
    isFact &&
    isDefault &&
    before.some(({ text }) => text === ':') &&
    !(next?.kind === 'name' && line.some(({ text }) => text === '='))
  ) {
    const help = `${example('assume')}, on an indented line under the fact`;
    return [
      word,
      'the value for a fact that is not given follows `assume`',
      help,
      word.text === '=' ? undefined : 'assume',
    ];
  }
  const isTarget = /^(output|define|default|then|->|→)$/.test(before.at(-4)?.text ?? '') && before.at(-2)?.text === '.';
  return isTarget && word.text === '.'
    ? [word, 'only a field of the item itself can be concluded', 'write one name after the item, like `line.net_price`']
    : undefined;
}
