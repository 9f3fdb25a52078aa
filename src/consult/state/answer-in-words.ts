/** Words the answer of a consultation: the why, and then what a short account leaves out but the user must be told. */
import { someOf } from '../../analysis/examples/words.ts';
import { becausesOf } from '../../engine/because.ts';
import { Decision } from '../../engine/decision.ts';
import { findFact } from '../../engine/facts/fact-paths.ts';
import { sentencesFor } from '../../engine/why/build-why.ts';
import { figuresOf } from '../../engine/why/figures.ts';
import type { Why } from '../../engine/why/why.ts';
import { missingRowNotes } from '../../formats/exporting/why-parts.ts';
import { groupBy } from '../../util/collections.ts';
import { counted } from '../../util/wording.ts';
import { itemOfReason } from './results.ts';

const MAX_ITEMS = 200;

const oneLine = (words: string) => words.replace(/\s+/g, ' ').replace(/\.$/, '');

/** An answer opens with a plain sentence, also for a single result, and with yes or no if that was the question. */
export function whyInWords({ summary: [first = ''], text }: Why): string {
  const opened = oneLine(text).startsWith(oneLine(first)) ? text : `${first}\n\n${text}`;
  return opened.replace(/^Confirmed:.*\n(?: .*\n)*/, 'Yes. ').replace(/^Refuted:.*\n(?: .*\n)*/, 'No. ');
}

export function answerInWords(decision: Decision): string {
  const { program } = Decision.runOf(decision);
  const { labels } = figuresOf(program);
  const why = decision.why();
  const [text, { steps, results }] = [whyInWords(why), why];
  const said = oneLine(text);
  const messages = groupBy(becausesOf(decision), itemOfReason);
  const messagesFor = (item: string | undefined) => [...new Set(messages.get(item)?.map((because) => because.text))];

  const shown = new Set(results.map((at) => steps[at]?.item));
  const hidden = groupBy(
    Decision.valuesOf(decision).filter(({ item }) => item && !item.group.gap && !shown.has(item.path)),
    ({ item }) => item?.path,
  );
  const items = [...hidden]
    .slice(0, MAX_ITEMS)
    .map(([item, values]) => [...sentencesFor(values, labels), ...messagesFor(item)].join(' '));
  const labelAt = (path: string) => findFact(program.kb.inputs, path)?.label ?? path;
  const unsaid = [...messages.keys()]
    .flatMap((item) =>
      messagesFor(item)
        .filter((message) => !hidden.has(item) && !said.includes(oneLine(message)))
        .map((message) => (item ? `${labelAt(item)}: ${message}` : message)),
    )
    .slice(0, MAX_ITEMS);
  const rest = [
    ...missingRowNotes(decision),
    ...unsaid,
    ...items,
    ...(hidden.size > items.length ? [`And ${counted(hidden.size - items.length, 'more item')}.`] : []),
    ...(decision.missing[0] ? [`Still needed: ${someOf(decision.missing.map(labelAt))}.`] : []),
    ...Decision.openRequirementsOf(decision).map(
      ({ requirement, missing }) =>
        `“${requirement.title}” could not be checked without ${someOf([...missing].map(labelAt))}.`,
    ),
  ];
  return rest[0] ? `${text}\n\n${rest.join('\n')}` : text;
}
