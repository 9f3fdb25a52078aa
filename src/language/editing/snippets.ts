/** `«…»` marks a part to fill in, and Tab goes from each to the next. Parts with the same words are typed together. */
export type Snippet = [label: string, text: string, about: string];

export const STATEMENTS: Snippet[] = [
  ['rule', 'rule «name»\n  when «condition»\n  then «result» = «value»', 'A named rule'],
  ['input', 'input «name»: «number»', 'A fact that is given'],
  ['output', 'output «name»: «number»', 'A conclusion that is handed back'],
  ['define', 'define «name» = «value»', 'A value that no rule changes'],
  ['define a function', 'define «name»(«amount»: «number») = «value»', 'A calculation to use again'],
  ['default', 'default «name» = «value»', 'The value when no rule applies'],
  ['ensure', 'ensure "«What must hold»" «condition»', 'A promise that Verify proves for all facts'],
  ['table', 'table «name»\n  | «fact» | -> «result» |\n  | «test» | «value» |', 'Rules in a grid'],
  ['first match', 'first match\n  «condition» -> «result» = «value»', 'Only the first rule that applies counts'],
  [
    'define by date',
    'define «name»\n  from «2026-01-01»: «value»\n  from «2027-01-01»: «later»',
    'A value that changes on set dates',
  ],
  ['for each', 'for each «item» in «list»\n  define «item».«name» = «value»', 'Rules for each item of a list'],
  ['require', 'require "«What the facts must meet»" «condition»', 'Refuses facts that make no sense'],
  [
    'table from a sheet',
    'table «name» from "«file.csv»"\n  | «fact» | -> «result» |',
    'Rows that are kept in a CSV file or a workbook',
  ],
  ['type', 'type «Name» = «number»', 'A name for a type'],
  ['record', 'record «Name»\n  «field»: «number»', 'A type with fields'],
  ['knowledge base', 'knowledge base «name» "«Title»"', 'What the whole is called'],
];

const IN_BLOCKS = /^(rule|output|define|define by date|default|table|table from a sheet|first match|for each)$/;

/** The statements that may stand in a `for each`, written about its item. */
export const statementsAbout = (item: string): Snippet[] =>
  STATEMENTS.filter(([label]) => IN_BLOCKS.test(label)).map(([label, text, about]) => [
    label,
    text.replace(
      /«(?:result|fact|list)»|(?<=^(?:output|define|default) )«name»/g,
      (stop) => `${escapeSnippet(item)}.${stop}`,
    ),
    about,
  ]);

export const CLAUSES: Snippet[] = [
  ['when', 'when ', 'The condition'],
  ['then', 'then ', 'What follows'],
  ['overrides', 'overrides ', 'The rules that this is an exception to'],
  ['because', 'because "«Reason»"', 'What the person affected is told, with values in braces'],
  ['in force', 'in force from «2027-01-01»', 'The days on which this applies'],
  ['from', 'from «2027-01-01»: «value»', 'The value from a date on'],
  ['as of', 'as of ', 'The date that decides what is in force'],
  ['where', 'where ', 'Which items the rules are for'],
  ['order by', 'order by ', 'The order for position and before'],
  ['sheet', 'sheet "«Name»"', 'Which sheet of the workbook holds the rows'],
  ['encoding', 'encoding "«windows-1252»"', 'How the letters of the CSV file are stored'],
  ['decimal', 'decimal ', 'Whether decimals follow a point or a comma'],
  ['dates', 'dates ', 'Whether the day or the month comes first'],
  ['source', 'source ', 'The words of the policy that this comes from'],
  ['label', 'label "«Label»"', 'What people see instead of the name'],
  ['ask', 'ask "«Question»"', 'The question that gets this fact'],
  ['assume', 'assume ', 'The value when this fact is not given'],
  ['about', 'about "«Description»"', 'A description'],
];

export const TYPES: Snippet[] = [
  ['number', 'number', 'Such as 12.5'],
  ['whole number', 'whole number', 'Such as 3'],
  ['money', 'money in «EUR»', 'An amount, shown with its currency'],
  ['percent', 'percent', 'Such as 20%'],
  ['boolean', 'boolean', 'True or false'],
  ['text', 'text', 'Any words'],
  ['exact text', 'exact text', 'A code, in which letter case counts'],
  ['one of', 'one of "«first»", "«second»"', 'A choice from a list'],
  ['date', 'date', 'Such as 2025-06-30'],
  ['datetime', 'datetime', 'Such as 2025-06-30T22:00:00Z'],
  ['list of', 'list of ', 'Several of one type'],
  ['optional', 'optional ', 'It may be none'],
];

export const ADD: Snippet = ['add … to', 'add «value» to «total»', 'Adds to a number or a list'];

export const VALUES: Snippet[] = [
  ['if … then … else', 'if «condition» then «value» else «otherwise»', 'One value or another'],
  ['any … for … in', 'any(«test» for «item» in «list»)', 'Whether some item passes a test'],
  ['all … for … in', 'all(«test» for «item» in «list»)', 'Whether every item passes a test'],
  ['sum … for … in', 'sum(«amount» for «item» in «list»)', 'An amount for each item, added up'],
  ['count … where', 'count(«item» for «item» in «list» where «test»)', 'How many items pass a test'],
];

export const escapeSnippet = (text: string): string => text.replace(/[$}\\]/g, '\\$&');

/** In the form that editors know, with numbered stops. */
export function withStops(text: string): string {
  const stops: string[] = [];
  return text.replace(/«(.*?)»/g, (_, words: string) => {
    if (!stops.includes(words)) stops.push(words);
    return `\${${stops.indexOf(words) + 1}:${words}}`;
  });
}
