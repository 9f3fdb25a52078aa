/** A decision as one page without scripts or links, to print or send. */
import { becausesOf } from '../../engine/because.ts';
import { Decision } from '../../engine/decision.ts';
import type { Run } from '../../engine/evaluation/run.ts';
import { valueInWords } from '../../engine/explain/phrases.ts';
import { findFact } from '../../engine/facts/fact-paths.ts';
import { outcomeOf } from '../../engine/why/account.ts';
import { factsInWords } from '../../engine/why/facts-in-words.ts';
import { figuresOf } from '../../engine/why/figures.ts';
import { subjectOf } from '../../engine/why/labels.ts';
import type { Why } from '../../engine/why/why.ts';
import { hashOf } from '../../kb/exported.ts';
import { withItemFields } from '../../kb/item-fields.ts';
import type { JsonObject } from '../../kb/json.ts';
import { withCommas } from '../../kb/limits.ts';
import { TODAY } from '../../kb/model.ts';
import { isGap, type RuntimeValue } from '../../kb/values.ts';
import { groupBy } from '../../util/collections.ts';
import { escapeMarkup } from '../../util/escape-markup.ts';
import { listed } from '../../util/wording.ts';
import { titleOf } from './facts-schema.ts';
import { COMFORTABLE_SIZE, fontSizeFor, pagesOf } from './report-size.ts';
import { type LedgerLine, ledgerOf } from './report-working.ts';
import { missingRowsIn, reasonsIn, verdictIn } from './why-parts.ts';

// The page has no size of its own, so it fits the paper in the printer: it is within the width of A4 and the height of Letter.
const STYLE = `body { max-width: 52rem; margin: 2rem auto; padding: 0 1rem; font: 11pt/1.2 Arial, Helvetica, sans-serif; color: #1a2423; overflow-wrap: anywhere; }
h1, h2, p, ul { margin: 0; padding: 0; } h1 { font-size: 15pt; } ul { list-style: none; } b { font-weight: 600; }
h2 { margin: 0.9em 0 0.25em; border-bottom: 1px solid; font-size: max(1em, 9pt); break-after: avoid; }
header { display: flex; flex-wrap: wrap; gap: 0 2em; align-items: baseline; justify-content: space-between; }
.result { margin-top: 6pt; padding: 5pt 9pt; border: 1.5px solid #0f5c5a; border-radius: 4px; font-size: max(1em, 9.5pt); }
.result h2 { margin: 0.5em 0 0.1em; border: 0; } .result > ul + ul { margin-top: 0.4em; }
.line { display: flex; gap: 1.2em; align-items: baseline; justify-content: space-between; break-inside: avoid; }
.line > b { flex: none; max-width: 50%; text-align: right; font-variant-numeric: tabular-nums; } .values { font-size: 1.2em; }
.because { font: italic 1.1em/1.25 Georgia, serif; } small, footer { color: #4a5653; font-size: 1em; } q { font-family: Georgia, "Times New Roman", serif; font-style: italic; }
.working li { margin: 0 calc(var(--depth) * 0.9em); padding: 0.08em 0; border-bottom: 1px dotted #b3bdb8; }
.working li[style="--depth:0"] > span > span { font-weight: 600; }
.facts { columns: 21em; column-gap: 2em; } .facts + ul { margin-top: 0.3em; } footer { margin-top: 1em; }
@page { margin: 12mm; } @media print { body { max-width: none; margin: 0; padding: 0; font-size: var(--printed); } }`;

const MOST_LISTED = 200;

const tag = (name: string, text: string | undefined, attributes = ''): string =>
  text ? `<${name}${attributes}>${escapeMarkup(text)}</${name}>` : '';

const line = (words: string, figure: string, attributes = ''): string =>
  `<li class="line"${attributes}><span>${words}</span> ${tag('b', figure)}</li>`;

const sentence = (text: string): string => tag('li', text);

const because = (text: string): string => tag('span', text, ' class="because"');

function list(name: string, items: readonly string[]): string {
  const more = name === 'working' ? 0 : items.length - MOST_LISTED;
  const shown = more > 0 ? [...items.slice(0, MOST_LISTED), sentence(`And ${withCommas(more)} more.`)] : items;
  return items[0] ? `<ul class="${name}">\n${shown.join('\n')}\n</ul>` : '';
}

const section = (title: string, body: string): string => body && `${tag('h2', title)}\n${body}`;

function resultOf(decision: Decision, why: Why): string {
  const { program } = Decision.runOf(decision);
  const [{ labels }, fields] = [figuresOf(program), withItemFields(program.kb)];
  const results = Decision.valuesOf(decision).map((value) => {
    const within = value.item?.group.gap ? [] : subjectOf(value);
    const words = value.settlement.status === 'none' ? undefined : outcomeOf(value);
    return { item: within[0] ? labels.at(within) : '', label: labels.ofValue(value, within), words };
  });
  const messages = becausesOf(decision).map(({ variable, item, text }) => {
    const steps = findFact(fields, item ?? variable)?.steps ?? [];
    return { item: labels.at(steps.slice(0, steps.findLastIndex((step) => typeof step === 'number') + 1)), text };
  });
  const [resultsOf, messagesOf] = [groupBy(results, ({ item }) => item), groupBy(messages, ({ item }) => item)];
  const saidOf = (item: string) => [...new Set(messagesOf.get(item)?.map(({ text }) => text))];
  const items = [...new Set([...resultsOf.keys(), ...messagesOf.keys()])].filter(Boolean).map((item) => {
    const own = resultsOf.get(item) ?? [];
    const told = own.some(({ words }) => words) ? own.filter(({ words }) => words) : own;
    const figures = told.map(({ label, words }) => `${label}: ${words ?? 'no value'}`).join(' · ');
    return line([tag('b', item), ...saidOf(item).map(because)].join(' '), figures);
  });
  const caveats = [
    verdictIn(why) ?? '',
    ...(decision.missing[0] ? ['Not everything is settled, since facts are missing.'] : []),
    ...missingRowsIn(why),
    ...(decision.unchecked ?? []).map((title) => `Not checked, for want of facts: ${title}.`),
  ];
  const said = saidOf('');
  // A reason that is said beside its item is not said again.
  const refusals = reasonsIn(why, (reason) => messages.some(({ item, text }) => item && text === reason));
  const inWords = (text: string) => (said.includes(text) ? `<li>${because(text)}</li>` : sentence(text));
  return [
    list('values', resultsOf.get('')?.map(({ label, words }) => line(tag('b', label), words ?? 'no value')) ?? []),
    list('messages', said.filter((text) => !refusals.some(({ reasons }) => reasons.includes(text))).map(inWords)),
    list('items', items),
    list('caveats', caveats.filter(Boolean).map(sentence)),
    ...refusals.map(({ heading, reasons }) => section(heading, list('reasons', reasons.map(inWords)))),
  ].join('\n');
}

/** The facts of the case each have a line, and those of an item share one. */
function factsOf(run: Run, needed: JsonObject): string {
  const found = factsInWords(run, needed);
  const [ofCase, ofItems] = [found.filter(({ item }) => !item), found.filter(({ item }) => item)];
  const items = [...groupBy(ofItems, ({ item }) => item)].map(([item, own]) => {
    const facts = own.map(({ label, words }) => `${escapeMarkup(label)} ${tag('b', words)}`);
    return `<li>${escapeMarkup(item)}: ${facts.join(' · ')}</li>`;
  });
  const lines = ofCase.map(({ label, words }) => line(escapeMarkup(label), words));
  return list('facts', lines) + list('items', items);
}

const ledgerLine = ({ depth, label, how, quote, notes, figure }: LedgerLine): string =>
  line(
    `${tag('span', label)}${tag('small', `${how ?? ''}${quote || notes ? '.' : ''}`)} ${tag('q', quote)} ${tag('small', notes)}`,
    figure,
    ` style="--depth:${depth}"`,
  );

/** `name` stands in for a title that the rules lack, and `date` is that of the report. */
export function decisionReport(decision: Decision, name: string, date: string): string {
  const [run, why] = [Decision.runOf(decision), decision.why()];
  const { kb } = run.program;
  const title = titleOf(kb, name);
  const today = run.slots[kb.inputs.findIndex((input) => input.name === TODAY)] as RuntimeValue | undefined;
  const asOf = today === undefined || isGap(today) ? '' : `, decided as of ${valueInWords(today)}`;
  const result = resultOf(decision, why);
  const quoted = new Set(why.steps.flatMap(({ rules }) => rules.flatMap(({ sources }) => sources[0]?.file ?? [])));
  const assumed = why.assumed.map(({ label, value }) => line(escapeMarkup(label), value));
  const facts =
    section('The facts relied on', factsOf(run, why.facts)) +
    section('Assumed, because they were not given', list('facts', assumed));
  const bodyOf = (isBrief: boolean) =>
    section(
      'How it was worked out',
      list('working', ledgerOf(why, figuresOf(run.program).labels, isBrief).map(ledgerLine)),
    ) + facts;
  const full = bodyOf(false);
  const body = pagesOf(result, full, COMFORTABLE_SIZE) <= 1 ? full : bodyOf(true);
  return `<!doctype html>
<html lang="en">
<head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
${tag('title', `${title}: decision report`)}<style>${STYLE}</style></head>
<body style="--printed:${fontSizeFor(result, body)}pt">
<header>${tag('h1', title)}${tag('p', `Decision report of ${date}${asOf}`)}</header>
<section class="result" aria-label="Result">${result}</section>
${body}
${tag('footer', `${quoted.size > 0 ? `The quotes are from ${listed([...quoted])}. ` : ''}The rules that decided have the hash ${hashOf(kb)}.`)}
</body>
</html>
`;
}
