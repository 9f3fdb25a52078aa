import { ruleLabel, ruleName } from '../../engine/explain/phrases.ts';
import { ReadBack, typeInWords } from '../../engine/explain/read-back.ts';
import { isEnsure } from '../../kb/ensures.ts';
import { hashOf } from '../../kb/exported.ts';
import type { CompiledKb, Described, Field, Formula } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { fieldsOf, itemOrSelf } from '../../kb/types.ts';
import { groupBy } from '../../util/collections.ts';
import { escapeMarkup } from '../../util/escape-markup.ts';
import { titleOf } from './facts-schema.ts';

const STYLE = `body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem; font: 11pt/1.45 system-ui, sans-serif; color: #1a2423; }
h1 { margin-bottom: 0.2em; } h2 { margin-top: 1.6em; border-bottom: 2px solid; break-after: avoid; } h3 { margin: 0; font-size: 1em; }
table { width: 100%; border-collapse: collapse; table-layout: fixed; overflow-wrap: anywhere; }
th, td { padding: 0.45em 1em 0.45em 0; border-bottom: 1px solid #ccc; text-align: left; vertical-align: top; }
tr { break-inside: avoid; } p, ol { margin: 0.25em 0; } small, cite { color: #55625f; font-style: normal; }
blockquote { margin: 0 0 0.5em; padding-left: 0.7em; border-left: 3px solid #0f5c5a; font-family: Georgia, serif; }
cite { display: block; font: 9pt system-ui, sans-serif; } @page { margin: 18mm; } @media print { body { margin: 0; } }`;

const tag = (name: string, text: string | undefined): string =>
  text ? `<${name}>${escapeMarkup(text)}</${name}>` : '';

function section(title: string, headings: string[], rows: string[][]): string {
  const head = headings.map((heading) => `<th scope="col">${heading}</th>`).join('');
  const body = rows.map((cells) => `<tr>${cells.map((cell) => `<td>${cell}</td>`).join('')}</tr>`).join('\n');
  return rows.length > 0
    ? `<h2>${title}</h2>\n<table><thead><tr>${head}</tr></thead><tbody>\n${body}\n</tbody></table>`
    : '';
}

function fieldRows(fields: readonly Field[], path = '', owner = ''): string[][] {
  return fields.flatMap((field) => {
    const [name, label] = [path + field.name, owner + labelOf(field)];
    const own = [
      `${tag('h3', label)}${tag('small', name)}`,
      [typeInWords(field.type), field.about, field.ask && `Asked as “${field.ask}”`]
        .map((text) => tag('p', text))
        .join(''),
    ];
    return [own, ...fieldRows(fieldsOf(itemOrSelf(field.type)), `${name}.`, `${label}: `)];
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

function ruleRows(kb: CompiledKb, readBack: ReadBack): string[][] {
  const rowsOf = groupBy(kb.rules, ({ table }) => table);
  return kb.rules.flatMap((rule, at) => {
    const table = kb.tables.find(({ name }) => name === rule.table);
    const rules = table ? (rowsOf.get(table.name) ?? []) : [rule];
    if (rules[0] !== rule) return [];
    const lines = readBack.rules(rules);
    const [opening] = rule.firstMatch === undefined ? [] : lines.splice(0, 1);
    if (table) {
      const rows = lines.splice(0, rules.length).map((line) => tag('li', line));
      const words = `${tag('p', opening)}<ol>${rows.join('')}</ol>${tag('p', lines[0])}`;
      return [entry(table.title ?? labelOf(table), table.name, table, words)];
    }
    const earlier =
      rule.firstMatch !== undefined && kb.rules[at - 1]?.firstMatch === rule.firstMatch && kb.rules[at - 1];
    const order = earlier
      ? `This counts only if neither ${ruleName(earlier)} nor a rule before it in its series applies.`
      : opening && 'This begins a series, of which only the first rule that applies counts.';
    return [entry(ruleLabel(rule), rule.id, rule, tag('p', lines[0]) + tag('p', order))];
  });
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
  const formulas = (ensures: boolean) => kb.functions.filter((formula) => isEnsure(formula) === ensures).map(rowOf);
  const title = titleOf(kb, name);
  const beside = ['What it says', 'Where it comes from'];
  return `<!doctype html>
<html lang="en">
<head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
${tag('title', `${title}: rulebook`)}<style>${STYLE}</style></head>
<body>${tag('h1', title)}${tag('p', kb.about)}
<p><small>The sentences are written by Hornbook from the rules that decide. Those rules have the hash ${hashOf(kb)}.</small></p>
${[
  section('What is decided', ['Output', 'Is'], fieldRows(kb.variables.filter(({ output }) => output))),
  section('From these facts', ['Fact', 'Is'], fieldRows(kb.inputs)),
  section('Rules', beside, ruleRows(kb, readBack)),
  section('Calculations that the rules use', beside, formulas(false)),
  section('What the rules are meant to ensure', beside, formulas(true)),
].join('\n')}
</body>
</html>
`;
}
