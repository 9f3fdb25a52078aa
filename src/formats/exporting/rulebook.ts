import { ruleLabel, ruleName, valueInWords } from '../../engine/explain/phrases.ts';
import { ReadBack, typeInWords } from '../../engine/explain/read-back.ts';
import { findFact } from '../../engine/facts/fact-paths.ts';
import { Blocks, type LinkedBlock } from '../../kb/blocks.ts';
import { ensuresOf, isEnsure } from '../../kb/ensures.ts';
import { isExact } from '../../kb/exact-text.ts';
import { hashOf } from '../../kb/exported.ts';
import { isTooEarly, pathOf } from '../../kb/expressions.ts';
import { withCommas } from '../../kb/limits.ts';
import type { CompiledKb, Described, Field, Formula, Rule, Sheet, Type } from '../../kb/model.ts';
import { printExpression } from '../../kb/print.ts';
import { labelOf } from '../../kb/text.ts';
import { fieldsOf, itemOrSelf } from '../../kb/types.ts';
import { constantOf } from '../../kb/values.ts';
import { columnType, sheetValueInWords } from '../../tables/cells/sheet-cell-words.ts';
import { groupBy } from '../../util/collections.ts';
import { escapeMarkup } from '../../util/escape-markup.ts';
import { sheetCellText } from '../writing/write-sheet.ts';
import { titleOf } from './facts-schema.ts';
import { variableLabel } from './labels.ts';

const STYLE = `body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem; font: 11pt/1.45 system-ui, sans-serif; color: #1a2423; }
h1 { margin-bottom: 0.2em; } h2 { margin-top: 1.6em; border-bottom: 2px solid; break-after: avoid; } h3 { margin: 0; font-size: 1em; }
table { width: 100%; border-collapse: collapse; table-layout: fixed; overflow-wrap: anywhere; }
th, td { padding: 0.45em 1em 0.45em 0; border-bottom: 1px solid #ccc; text-align: left; vertical-align: top; }
tr { break-inside: avoid; } p, ol { margin: 0.25em 0; } small, cite { color: #55625f; font-style: normal; }
blockquote { margin: 0 0 0.5em; padding-left: 0.7em; border-left: 3px solid #0f5c5a; font-family: Georgia, serif; }
cite { display: block; font: 9pt system-ui, sans-serif; } @page { margin: 18mm; } @media print { body { margin: 0; } }`;

const tag = (name: string, text: string | undefined): string =>
  text ? `<${name}>${escapeMarkup(text)}</${name}>` : '';

const paragraphs = (lines: readonly (string | undefined)[]): string => lines.map((line) => tag('p', line)).join('');

function section(title: string, headings: string[], rows: string[][]): string {
  const head = headings.map((heading) => `<th scope="col">${heading}</th>`).join('');
  const body = rows.map((cells) => `<tr>${cells.map((cell) => `<td>${cell}</td>`).join('')}</tr>`).join('\n');
  return rows.length > 0
    ? `<h2>${title}</h2>\n<table><thead><tr>${head}</tr></thead><tbody>\n${body}\n</tbody></table>`
    : '';
}

function fieldRows(fields: readonly Field[], areFacts: boolean, path = '', owner = ''): string[][] {
  return fields.flatMap((field) => {
    const { type, about, ask, assume } = field;
    const [name, label] = [path + field.name, owner + labelOf(field)];
    const assumed = areFacts && assume && valueInWords(constantOf(assume) ?? null, field);
    const lines = [
      type.alias ? `${type.alias}: ${typeInWords(field)}` : typeInWords(field),
      isExact(itemOrSelf(type)) ? 'Letter case counts.' : undefined,
      about,
      assumed ? `If it is not given, it is taken to be ${assumed}.` : undefined,
      ask && `Asked as “${ask}”`,
    ];
    const own = [`${tag('h3', label)}${tag('small', name)}`, paragraphs(lines)];
    return [own, ...fieldRows(fieldsOf(itemOrSelf(type)), areFacts, `${name}.`, `${label}: `)];
  });
}

function entry(title: string, id: string, { about, sources, place }: Described, words: string): string[] {
  const where = [id, place.file, `line ${place.line}`].filter(Boolean).join(', ');
  const quotes = sources.map(
    ({ file, quote }) => `<blockquote>${escapeMarkup(quote)}${tag('cite', file)}</blockquote>`,
  );
  return [
    `${tag('h3', title)}${words}${tag('p', about && `Note: ${about}`)}${tag('small', where)}`,
    quotes.join('') || '<small>No source is quoted.</small>',
  ];
}

const MAX_SHEET_ROWS = 2000;

function sheetRows({ file, rowNumbers, tests, results }: Sheet): string {
  const columns = [...tests, ...results];
  const head = ['Row', ...columns.map(({ heading }) => heading)].map(
    (text) => `<th scope="col">${escapeMarkup(text)}</th>`,
  );
  const types = columns.map(columnType);
  const rows = rowNumbers.slice(0, MAX_SHEET_ROWS).map((number, row) => {
    const texts = columns.map(
      ({ cells }, at) =>
        sheetCellText(cells[row] ?? '', types[at] as Type, sheetValueInWords) || (at < tests.length ? '(any)' : ''),
    );
    return `<tr>${[String(number), ...texts].map((text) => `<td>${escapeMarkup(text)}</td>`).join('')}</tr>`;
  });
  const more = rowNumbers.length - rows.length;
  const rest = tag('p', more > 0 ? `${file} has ${withCommas(more)} more, which are not shown here.` : undefined);
  return `<table><thead><tr>${head.join('')}</tr></thead><tbody>\n${rows.join('\n')}\n</tbody></table>${rest}`;
}

/** Where a rule stands in a `first match`. */
function orderInWords(rule: Rule, before: Rule | undefined): string | undefined {
  if (rule.firstMatch === undefined) return undefined;
  return before?.firstMatch === rule.firstMatch
    ? `This counts only if neither ${ruleName(before)} nor a rule before it in its series applies.`
    : 'This begins a series, of which only the first rule that applies counts.';
}

function ruleRows(kb: CompiledKb, readBack: ReadBack): string[][] {
  const [rowsOf, blocks] = [groupBy(kb.rules, ({ table }) => table), new Blocks(kb.blocks)];
  const headingOf = ({ chain }: LinkedBlock) => chain.map(({ stored }) => readBack.block(stored));
  const shown = new Set<LinkedBlock>();
  const blockRow = (block: LinkedBlock) => {
    shown.add(block);
    const words = paragraphs([
      ...headingOf(block),
      'the rules below that begin with these words apply to each such item.',
    ]);
    return entry(block.title ?? `Rules for each ${block.item.replaceAll('_', ' ')}`, '', block, words);
  };
  return kb.rules.flatMap((rule, at) => {
    const table = kb.tables.find(({ name }) => name === rule.table);
    const rules = table ? (rowsOf.get(table.name) ?? []) : [rule];
    if (rules[0] !== rule || isTooEarly(rule)) return [];
    const [block, before] = [blocks.of(rule), kb.rules[at - 1]];
    // Each rule repeats the heading of its block, so a block needs a row only for a title, a note or a quote.
    const opened = block?.chain.filter((each) => !shown.has(each) && (each.title || each.about || each.sources[0]));
    const heading = block ? headingOf(block) : [];
    const lines = readBack.rules(rules);
    const [opening] = rule.firstMatch === undefined ? [] : lines.splice(0, 1);
    const rows = (opened ?? []).map(blockRow);
    if (table?.sheet) {
      const words = paragraphs([...heading, ...lines]) + sheetRows(table.sheet);
      return [...rows, entry(table.title ?? labelOf(table), table.name, table, words)];
    }
    if (table) {
      const items = lines.splice(0, rules.length).map((line) => tag('li', line));
      const words = `${paragraphs([...heading, opening])}<ol>${items.join('')}</ol>${paragraphs(lines)}`;
      return [...rows, entry(table.title ?? labelOf(table), table.name, table, words)];
    }
    const start = before && isTooEarly(before) ? 'It has no value before that, so an earlier date fails.' : undefined;
    const words = paragraphs([...heading, lines[0], start, orderInWords(rule, before)]);
    return [...rows, entry(ruleLabel(rule), rule.id, rule, words)];
  });
}

function asOfInWords({ asOf, inputs, variables }: CompiledKb): string | undefined {
  const label = asOf && findFact([...inputs, ...variables], pathOf(asOf)?.join('.') ?? '')?.label;
  return asOf && `The date that decides what is in force is ${label ?? printExpression(asOf)}.`;
}

/** One page without scripts or links, to read or print: each rule in plain English beside the words that it came from. */
export function rulebook(kb: CompiledKb, name: string): string {
  const readBack = new ReadBack(kb);
  const rowOf = (formula: Formula) =>
    entry(
      formula.title ?? labelOf(formula),
      isEnsure(formula) ? '' : formula.name,
      formula,
      tag('p', readBack.formula(formula)),
    );
  const outputs = kb.variables.flatMap((each) => (each.output ? { ...each, label: variableLabel(kb, each) } : []));
  const requirements = (kb.requirements ?? []).map((each) =>
    entry(each.title ?? '', '', each, tag('p', readBack.requirement(each))),
  );
  const title = titleOf(kb, name);
  const beside = ['What it says', 'Where it comes from'];
  return `<!doctype html>
<html lang="en">
<head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
${tag('title', `${title}: rulebook`)}<style>${STYLE}</style></head>
<body>${tag('h1', title)}${paragraphs([kb.about, asOfInWords(kb)])}
<p><small>The sentences are written by Hornbook from the rules that decide. Those rules have the hash ${hashOf(kb)}.</small></p>
${[
  section('What is decided', ['Output', 'Is'], fieldRows(outputs, false)),
  section('From these facts', ['Fact', 'Is'], fieldRows(kb.inputs, true)),
  ...(kb.requirements ? [section('What the facts must meet', beside, requirements)] : []),
  section('Rules', beside, ruleRows(kb, readBack)),
  section('Calculations that the rules use', beside, kb.functions.filter((formula) => !isEnsure(formula)).map(rowOf)),
  section('What the rules are meant to ensure', beside, ensuresOf(kb).map(rowOf)),
].join('\n')}
</body>
</html>
`;
}
