import type { languages } from 'monaco-editor/editor';
import { BUILT_INS } from '../src/kb/built-ins.ts';
import { NAME_PATTERN, RESERVED_WORDS } from '../src/kb/print.ts';

const NAME = `(?:${NAME_PATTERN}|\`[^\`]*\`)`;
const WORD_END = '(?![\\p{L}\\p{M}\\p{N}_])';
const DATE = '\\d{4}-\\d\\d-\\d\\d';
const QUOTE = `["'“‘]`;
// What follows a variable's name, and so never a keyword that opens a statement.
const NOT_A_VARIABLE = `(?!(?:and|or|in|is|not|between|subset)${WORD_END})`;
const BEFORE_NAME = `(?=\\s+${NOT_A_VARIABLE}${NAME})`;

const words = (list: string): string => `(?:${list.split(' ').join('|')})${WORD_END}`;

type Rule = languages.IMonarchLanguageRule;

const rule = (pattern: string, action: languages.IMonarchLanguageAction): Rule => [new RegExp(pattern, 'u'), action];

const comment = rule('#[^\\n]*', 'comment');

const LITERALS: [pattern: string, token: string][] = [
  ['"(?:[^"\\\\\\n]|\\\\.)*"?', 'string'],
  ["'(?:[^'\\\\\\n]|\\\\.)*'?", 'string'],
  ['“[^”\\n]*”?|‘[^’\\n]*’?', 'string'],
  ['`[^`\\n]*`?', 'identifier'],
  [`${DATE}(?:T[\\d:.]+(?:Z|[+-]\\d\\d:\\d\\d)?)?`, 'number'],
  ['\\d+(?:\\.\\d+)?%?', 'number'],
];

const afterValue = { next: '@afterValue' };

/**
 * Most keywords are keywords only by position, so each is matched with its surroundings:
 * `source "policy.md"` opens a clause, while `source = "web"` reads a variable.
 */
export const highlighting: languages.IMonarchLanguage = {
  unicode: true,
  defaultToken: '',
  // Types and the states that look one word ahead end with their line.
  includeLF: true,
  tokenizer: {
    root: [
      rule(`^\\s*knowledge\\s+base${WORD_END}`, 'keyword'),
      rule('^\\s*first\\s+match(?=\\s*(?:#|$))', 'keyword'),
      rule(`^\\s*for\\s+each${WORD_END}`, 'keyword'),
      rule(`^(\\s*type\\s+)${NOT_A_VARIABLE}(${NAME})(\\s*=)`, [
        'keyword',
        'name',
        { token: 'operator', next: '@type' },
      ]),
      rule(`^(\\s+from\\s+)(${DATE})(\\s*:)`, ['keyword', 'number', 'delimiter']),
      rule(`^\\s+(?:as\\s+of|order\\s+by|in\\s+force(?:\\s+(?:from|to))?)${WORD_END}`, 'keyword'),
      rule(
        `^\\s+${words('where assume sheet encoding decimal dates')}(?=\\s+${NOT_A_VARIABLE}[^\\s=<>!+*/^:.|])(?!.*(?:->|→))`,
        'keyword',
      ),
      rule('^(\\s*because\\s*)(")', ['keyword', { token: 'string', next: '@message' }]),
      rule(`^(\\s*table\\s+)${NOT_A_VARIABLE}(${NAME})((?:\\s+first\\s+match)?)`, ['keyword', 'name', 'keyword']),
      rule(`^(\\s*${words('rule record')}\\s+)${NOT_A_VARIABLE}(${NAME})`, ['keyword', 'name']),
      rule(`^\\s*${words('input output define default overrides')}${BEFORE_NAME}`, 'keyword'),
      rule(`^\\s*${words('source label ask about because ensure require')}(?=\\s*${QUOTE})`, 'keyword'),
      rule(`^\\s+when${WORD_END}(?!\\s*[=<>!:.])`, 'keyword'),
      rule('\\s+', ''),
      rule(`from(?=\\s+${QUOTE})`, 'keyword'),
      rule(`add${WORD_END}(?=\\s+${NOT_A_VARIABLE}[^\\s=<>!+*/:|])`, 'keyword'),
      rule(`for${WORD_END}(?=\\s+${NAME}\\s+in${WORD_END})`, 'keyword'),
      rule(words('true false True False none'), { token: 'constant', ...afterValue }),
      rule(words([...RESERVED_WORDS].join(' ')), 'keyword'),
      rule(`${words(Object.keys(BUILT_INS).join(' '))}(?=\\()`, 'function'),
      comment,
      ...LITERALS.map(([pattern, token]) => rule(pattern, { token, ...afterValue })),
      rule(NAME_PATTERN, { token: 'identifier', ...afterValue }),
      rule('\\{', { token: 'delimiter', next: '@record' }),
      rule(':', { token: 'delimiter', next: '@type' }),
      rule('[)\\]]', { token: 'delimiter', ...afterValue }),
      rule('->|→|∧|&', 'keyword'),
      rule('[=<>!+\\-*/^]+', 'operator'),
      rule('[|(\\[,.]', 'delimiter'),
    ],
    // Two values never stand side by side, so a word here is a keyword.
    afterValue: [
      rule(`[ \\t]+(?:not\\s+)?subset\\s+of${WORD_END}`, { token: 'keyword', next: '@pop' }),
      rule(`[ \\t]+first\\s+match${WORD_END}`, { token: 'keyword', next: '@pop' }),
      rule(`[ \\t]+${words('is to where descending order\\s+by')}`, { token: 'keyword', next: '@pop' }),
      rule(`[ \\t]+${words('hours? days? weeks? months? years?')}`, 'keyword'),
      rule('', { token: '', next: '@pop' }),
    ],
    // The text of a `because`, whose braces hold values.
    message: [
      rule('"|(?=\\n)', { token: 'string', next: '@pop' }),
      rule('\\{\\{|\\\\.|[^{"\\\\\\n]+', 'string'),
      rule('\\{', { token: 'delimiter', next: '@filledIn' }),
    ],
    filledIn: [rule('\\}|(?=["\\n])', { token: 'delimiter', next: '@pop' }), rule('[ \\t]+', ''), { include: '@root' }],
    // Inside braces a colon is followed by a value, not by a type.
    record: [rule('\\}', { token: 'delimiter', next: '@pop' }), rule(':', 'delimiter'), { include: '@root' }],
    type: [
      rule(`(?=[\\n)=|]|,\\s*${NAME}\\s*:)`, { token: '', next: '@pop' }),
      comment,
      ...LITERALS.map(([pattern, token]) => rule(pattern, token)),
      rule(NAME_PATTERN, 'type'),
      rule('.', ''),
    ],
  },
};

export const editing: languages.LanguageConfiguration = {
  comments: { lineComment: '#' },
  brackets: [
    ['(', ')'],
    ['[', ']'],
    ['{', '}'],
  ],
  autoClosingPairs: ['()', '[]', '{}', '""', '``'].map(([open = '', close = '']) => ({
    open,
    close,
    notIn: ['string', 'comment'],
  })),
  wordPattern: new RegExp(`${NAME_PATTERN}|\\d+(?:\\.\\d+)?`, 'gu'),
  folding: { offSide: true },
};
