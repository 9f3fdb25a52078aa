/** Words the answer of a consultation: each result with its causes and messages, and the rules behind them. */

import { someOf } from '../../analysis/examples/words.ts';
import { isWithin } from '../../data/values/names.ts';
import { becausesOf } from '../../engine/because.ts';
import { Decision } from '../../engine/decision.ts';
import { findFact } from '../../engine/facts/fact-paths.ts';
import { type Reason, reasonsFor } from '../../engine/reasons.ts';
import { withItemFields } from '../../kb/item-fields.ts';
import { groupBy, sortedUnique } from '../../util/collections.ts';
import { counted } from '../../util/wording.ts';
import { describeFact } from '../facts/fact-set.ts';
import type { ConsultationState } from './consultation-state.ts';
import { decisiveSets } from './decisive-facts.ts';
import { itemOfReason, resultsOf, sentencesOf } from './results.ts';

/** Beyond these, an answer would be too long to read or too slow to work out. */
const MAX_EXPLAINED = { outputs: 12, facts: 150, reasons: 20, items: 200 };

function rulesBehind(reasons: readonly Reason[]): string[] {
  const cited = [...groupBy(reasons, ({ rule }) => rule).values()].map((own) => {
    const { title, sources, sheet } = own[0] as Reason;
    const numbers = sortedUnique(own.flatMap((each) => each.sheet?.row ?? [])).map(String);
    const rows = sheet ? `, ${numbers[1] ? 'rows' : 'row'} ${someOf(numbers)} of ${sheet.file}` : '';
    return `- ${title}${rows}${sources.map(({ file, quote }) => `: “${quote}” (${file})`).join('')}`;
  });
  const more = cited.length - MAX_EXPLAINED.reasons;
  const rules = cited.length > 0 ? ['By these rules:', ...cited.slice(0, MAX_EXPLAINED.reasons)] : [];
  return [...rules, ...(more > 0 ? [`- and ${more} more`] : [])];
}

export function answerInWords(state: ConsultationState, decision: Decision): string {
  const { goal } = state.saved;
  const fields = withItemFields(state.namedKb.kb);
  const labelAt = (path: string) => findFact(fields, path)?.label ?? path;
  const { variables, summary } = sentencesOf(decision);
  const sentences = new Map(variables.map(({ name, sentence }) => [name, sentence]));
  const results = resultsOf(decision);
  const ofOneItem = results.find(({ item, path }) => item && path === goal?.variable)?.item?.path;
  const standsAlone = ({ item, isUnknownList }: (typeof results)[number]) => !item || isUnknownList || !!ofOneItem;
  const single = results.filter(standsAlone);
  const isBrief = single.length <= MAX_EXPLAINED.outputs && state.factSet.agreed.length <= MAX_EXPLAINED.facts;
  const isHypothesis = goal?.value !== undefined;
  const lines = single.map(({ path, settlement: { status } }) => {
    const verdict = summary.replace(/^Confirmed:/, 'Yes.').replace(/^Refuted:/, 'No.');
    const said = isHypothesis ? verdict : (sentences.get(path) ?? '');
    const isSettled = status === 'decided' || (isHypothesis && status === 'undetermined');
    const [causes = []] = isBrief && isSettled ? decisiveSets(state, goal ?? { variable: path }, 1) : [];
    return causes.length > 0 ? `${said.slice(0, -1)}, because ${someOf(causes.map(describeFact))}.` : said;
  });

  const messages = groupBy(becausesOf(decision), itemOfReason);
  const messagesFor = (item: string | undefined) => [...new Set(messages.get(item)?.map(({ text }) => text))];
  const byItem = groupBy(
    results.filter((each) => !standsAlone(each)),
    ({ item }) => item?.path,
  );
  const isAsked = (item: string) => !ofOneItem || isWithin(item, ofOneItem) || isWithin(ofOneItem, item);
  const items = [...new Set([...byItem.keys(), ...messages.keys()])].flatMap((item) =>
    item !== undefined && isAsked(item) ? item : [],
  );
  const itemLines = items.slice(0, MAX_EXPLAINED.items).map((item) => {
    const [own = [], start] = [byItem.get(item), `${labelAt(item)}: `];
    const valued = own.filter(({ settlement }) => settlement.status !== 'none');
    const said = (valued.length > 0 ? valued : own).map(({ path }) => sentences.get(path)?.replace(start, ''));
    return start + [...said, ...messagesFor(item)].join(' ');
  });
  const more = items.length - itemLines.length;
  return [
    ...(results.length > 0 ? lines : [summary]),
    ...messagesFor(undefined),
    ...itemLines,
    ...(more > 0 ? [`And ${counted(more, 'more item')}.`] : []),
    ...provisosOf(state, decision, labelAt),
    ...rulesBehind(reasonsFor(decision)),
  ].join('\n');
}

/** What the answer rests on without anyone having said it. */
function provisosOf(state: ConsultationState, decision: Decision, labelAt: (path: string) => string): string[] {
  const assumed = state.assumedBy(decision).map(({ path, value }) => describeFact({ path, value }));
  const unchecked = Decision.openRequirementsOf(decision).map(
    ({ requirement, missing }) =>
      `“${requirement.title}” could not be checked without ${someOf([...missing].map(labelAt))}.`,
  );
  return [...(assumed.length > 0 ? [`This assumes that ${someOf(assumed)}.`] : []), ...unchecked];
}
