/** Sketches of rules that have blocks, dates, assumptions and a requirement, and their spelling as rule text. */
import { type SortKey, type Statement, spellPicking, spellStatement, spellTerm, type Term } from './sketch.ts';

export interface Block {
  item: 'line' | 'part';
  where?: Term | undefined;
  order: SortKey[];
  statements: Statement[];
  inner: Block[];
}

export interface ItemSketch {
  /** The value of `cap` before the first date, if it has one, and then from each of `DATES`. */
  cap: [number | undefined, number, number];
  /** Whether the facts in `ASSUMED` are assumed. */
  assumes: boolean;
  requirement?: Term | undefined;
  statements: Statement[];
  blocks: Block[];
}

export const DATES = ['2026-01-01', '2027-01-01'];
export const ASSUMED = { y: 1, fragile: false, size: 2 };
export const LISTS = { line: 'bags', part: 'line.parts' };

/** Each variable with its type. A field is named after the item that has it. */
export const VARIABLES = {
  n1: 'optional number',
  b1: 'optional boolean',
  'line.n2': 'optional number',
  'line.b2': 'optional boolean',
  'line.t2': 'optional text',
  'part.n3': 'optional number',
  'line.total': 'number',
  'line.step': 'optional number',
  'line.run': 'optional number',
  total: 'number',
  items: 'list of number',
  n6: 'optional number',
};

export const variablesOf = (item: string | undefined) =>
  Object.keys(VARIABLES).filter((name) => (item ? name.startsWith(`${item}.`) : !name.includes('.')));

const indented = (lines: string[]) => lines.map((line) => `  ${line}`);
const outputsOf = (item?: string) => variablesOf(item).map((name) => `output ${name}: ${VARIABLES[name]}`);

function spellBlock(block: Block): string[] {
  const body = [...block.statements.flatMap((each) => spellStatement(each)), ...block.inner.flatMap(spellBlock)];
  return body.length === 0
    ? []
    : [`for each ${block.item} in ${LISTS[block.item]}${spellPicking(block)}`, ...indented(body)];
}

export function spellItems({ cap: [base, ...dated], assumes, requirement, statements, blocks }: ItemSketch): string {
  const assuming = (name: string) => (assumes ? ` assume ${ASSUMED[name]}` : '');
  const lines = [
    'knowledge base bags',
    '  as of day',
    'record Part',
    `  size: number${assuming('size')}`,
    'record Bag',
    '  weight: number',
    `  fragile: boolean${assuming('fragile')}`,
    '  tag: optional text',
    '  parts: list of Part',
    'input day: date',
    'input p: boolean',
    'input x: number',
    `input y: number${assuming('y')}`,
    'input colour: text',
    'input bags: list of Bag',
    ...(requirement ? [`require "Sound" ${spellTerm(requirement)}`] : []),
    `define cap${base === undefined ? '' : ` = ${base}`}`,
    ...dated.map((value, at) => `  from ${DATES[at]}: ${value}`),
    ...outputsOf(),
    'for each line in bags',
    ...indented([...outputsOf('line'), 'for each part in line.parts', ...indented(outputsOf('part'))]),
    ...statements.flatMap((each) => spellStatement(each)),
    ...blocks.flatMap(spellBlock),
  ];
  return `${lines.join('\n')}\n`;
}
