/** Words the syntax errors in `as of`, `in force` and the dated values of a `define`. */
import { calendarDay } from '../../kb/dates.ts';
import { ticked } from '../../util/wording.ts';
import { textOf } from '../syntax/source-file.ts';
import { type ErrorContext, type Explanation, example, lineAround, spanning } from './error-context.ts';
import type { Word } from './words.ts';

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const isDate = (word: Word | undefined): boolean => /^\d{4}-\d\d?-\d\d?$/.test(word?.text ?? '');

/** The day that a text such as `1 July 2026` means. With only figures, the day and the month could be either way round. */
export function dateMeant(text: string): string | undefined {
  const figures = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(text)?.slice(1).map(Number);
  const month = MONTHS.findIndex((name) => new RegExp(`\\b${name}[a-z]*\\b`, 'i').test(text)) + 1;
  const [day, year, more] = text.match(/\d+/g)?.map(Number) ?? [];
  const [y = 0, m = 0, d = 0] = figures ?? (month && more === undefined ? [year, month, day] : []);
  return y >= 1000 ? calendarDay(y, m, d)?.toString() : undefined;
}

/** A date after `from` or `to` that is not written as year-month-day. */
function misformedDate(line: Word[], ends: RegExp): Explanation | undefined {
  for (const [at, { text }] of line.entries()) {
    if (!/^(from|to)$/.test(text) || isDate(line[at + 1])) continue;
    const end = line.findIndex((word, index) => index > at && ends.test(word.text));
    const date = line.slice(at + 1, end < 0 ? undefined : end);
    const span = date[0] ? spanning(date[0], date.at(-1)) : (line[at] as Word);
    const meant = dateMeant(textOf(span));
    return [span, 'a date is needed here', `write it as year-month-day, like ${meant ?? '2027-01-01'}`, meant];
  }
  return undefined;
}

function period(line: Word[]): Explanation | undefined {
  const start = line.findIndex(({ text }, at) => text === 'in' && line[at + 1]?.text === 'force');
  if (start < 0 || (start > 0 && !/^(table|rule)$/.test(line[0]?.text ?? '') && !line.some(isDate))) return undefined;
  const rest = line.slice(start + 2);
  const help = `${example('in force')}, where either end may be left out, and both days are included`;
  const other = rest.find(({ text }) =>
    /^(since|starting|through|thru|until|till|before|after|between|on)$/.test(text),
  );
  if (other) {
    const meant = /^(since|starting)$/.test(other.text) ? 'from' : /^thr/.test(other.text) ? 'to' : undefined;
    return [other, `\`in force\` takes \`from\` and \`to\`, not ${ticked(other.text)}`, help, meant];
  }
  if (!/^(from|to)$/.test(rest[0]?.text ?? ''))
    return [spanning(line[start] as Word, line[start + 1]), '`in force` needs `from` or `to`', help];
  return misformedDate(rest, /^(from|to)$/);
}

function datedValue(line: Word[]): Explanation | undefined {
  const [first, date, third] = line as [Word, ...Word[]];
  const help =
    'a value holds from its date until the next one begins; for the time before the first, write `define cap = 1000` above';
  if (first.text !== 'from') return [first, `a dated value starts with \`from\`, not ${ticked(first.text)}`, help];
  if (!isDate(date)) return misformedDate(line.slice(0, 12), /^[:=]$/);
  if (third && /^(to|until|till|through)$/.test(third.text)) return [third, 'a dated value has no last day', help];
  if (third?.text === ':') return line[3] ? undefined : [third, 'a value is missing after `:`', example('from')];
  const isSign = third && /^(=|->|→|,)$/.test(third.text);
  const span = spanning(date as Word, isSign ? third : date);
  return [span, 'a colon stands between the date and its value', example('from'), third && `${date?.text}:`];
}

export function datedForms({ entry, words, line, previous }: ErrorContext): Explanation | undefined {
  const unfinished = /^(from|to)$/.test(previous?.text ?? '') && period(lineAround(previous, words));
  if (unfinished) return unfinished;
  const [first, second, third] = line;
  if (!first || (entry !== 'Statement' && entry !== 'TableClauses')) return undefined;
  const [written, statement] = [`${first.text} ${second?.text}`, entry === 'Statement' ? words[0]?.text : 'table'];
  const isAlone = entry === 'Statement' && first === words[0];
  if (isAlone && written === 'as of')
    return [
      spanning(first, second),
      '`as of` has no statement to belong to',
      'indent it under a line like `knowledge base claims`',
    ];
  if (isAlone && written === 'in force') {
    const help = 'indent it under each rule or table that it is for';
    return [spanning(first, second), '`in force` has no statement to belong to', help];
  }
  if (/^(as_?of|as at|as_at) /i.test(`${written} `) && statement === 'knowledge')
    return [
      first.text === 'as' ? spanning(first, second) : first,
      'the date that decides is named with `as of`',
      example('as of'),
      'as of',
    ];
  const isDefine = statement === 'define';
  if (isDefine && isDate(first) && second?.text === ':')
    return [first, 'a dated value starts with `from`', example('from'), `from ${first.text}`];
  if (
    /^(valid|effective|applies|applicable|active|in_?force) (from|to|until|since|\d.*)$/i.test(written) &&
    !isDefine
  ) {
    const isSure = /^(from|to)$/.test(second?.text ?? '');
    return [
      first,
      'the dates of a rule or table follow `in force`',
      example('in force'),
      isSure ? 'in force' : undefined,
    ];
  }
  const isDated = /^(from|since|until|till|before|after|to|valid|effective)$/.test(first.text) && !isAlone;
  if (!isDated || !(second?.kind === 'number' || isDate(third) || (isDefine && first.text === 'from')))
    return period(line);
  if (isDefine) {
    const sign = previous === first ? words[words.indexOf(first) - 1] : undefined;
    return sign?.text === '='
      ? [sign, 'no value follows this `=`', 'remove it, or give the value for the time before the first date']
      : datedValue(line);
  }
  if (statement === 'default' || line.some(({ text }) => text === ':'))
    return [
      first,
      'only a `define` lists values by date',
      'give the values a `define` of their own, and use its name here',
    ];
  if (/^(input|output|type|knowledge|for)$/.test(statement ?? '')) return undefined;
  return [
    first,
    'the dates of a rule or table follow `in force`',
    example('in force'),
    first.text === 'from' ? 'in force from' : undefined,
  ];
}
