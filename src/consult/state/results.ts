/** What a decision gives a person or a model to read, and what it leaves to ask. */
import { outcomeInWords } from '../../analysis/examples/words.ts';
import type { Because } from '../../engine/because.ts';
import { Decision } from '../../engine/decision.ts';
import type { SettledValue } from '../../engine/evaluation/run.ts';
import type { Explanation } from '../../engine/explain/explanation.ts';
import { valueInWords } from '../../engine/explain/phrases.ts';
import { findFact } from '../../engine/facts/fact-paths.ts';
import { valueOfFact } from '../../engine/facts/facts.ts';
import { type Reason, reasonsFor } from '../../engine/reasons.ts';
import { labelForEveryItem } from '../../formats/exporting/labels.ts';
import { withItemFields } from '../../kb/item-fields.ts';
import type { CompiledKb } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { uniqueBy } from '../../util/collections.ts';
import type { SavedConsultation } from '../facts/saved-consultation.ts';

export type ConsultationGoal = NonNullable<SavedConsultation['goal']>;

/** "Fee", or for a hypothesis "Fee is €5.00". */
export function goalInWords(kb: CompiledKb, { variable, value }: ConsultationGoal): string {
  const fields = withItemFields(kb);
  const found = findFact(fields, variable);
  if (!found || value === undefined) return found?.label ?? labelForEveryItem(fields, variable);
  return `${found.label} is ${valueInWords(valueOfFact(found.field.type, value), found.field)}`;
}

/** An output or the goal: one of the whole case, or that of one item. */
export interface LabelledResult extends SettledValue {
  label: string;
  words: string;
  /** It stands for all the items of a list that is unknown, so its path is that of the list and is no goal. */
  isUnknownList: boolean;
}

export const resultInWords = ({ settlement, target }: SettledValue): string =>
  outcomeInWords(settlement, target.variable);

export function resultsOf(decision: Decision): LabelledResult[] {
  const fields = withItemFields(Decision.runOf(decision).program.kb);
  const values = Decision.valuesOf(decision);
  // A list that a `define` builds may be an output itself, which comes first.
  const firsts = new Map(values.toReversed().map((value) => [value.path, value]));
  return values.flatMap((value) => {
    const { path, target, item } = value;
    if (firsts.get(path) !== value) return [];
    const label = target.list ? (findFact(fields, path)?.label ?? path) : labelOf(target.variable);
    return {
      ...value,
      label,
      words: resultInWords(value),
      isUnknownList: item?.group.gap !== undefined && path === item.path,
    };
  });
}

/** A sentence for each value, those of items included, and the details of no rule. */
const sentencesOf = (decision: Decision): Omit<Explanation, 'text'> => Decision.explainInPart(decision, 0, () => false);

const MAX_SUMMARISED = 12;

export function summaryOf(decision: Decision): string {
  const { summary, variables } = sentencesOf(decision);
  const count = Object.keys(decision.outcomes).length;
  if (!decision.items || count <= MAX_SUMMARISED + 2) return summary;
  const sentences = variables.slice(0, MAX_SUMMARISED).map(({ sentence }) => sentence);
  return `${sentences.join(' ')} There are ${count - MAX_SUMMARISED} more results.`;
}

/** The missing facts, and then those that only a `require` waits for, with its title. */
export function factsToAsk(decision: Decision): { fact: string; requirement?: string | undefined }[] {
  const missing = new Set(decision.missing);
  const open = decision.unchecked?.length ? Decision.openRequirementsOf(decision) : [];
  const awaited = open.flatMap(({ requirement, missing: facts }) =>
    [...facts].flatMap((fact) => (missing.has(fact) ? [] : { fact, requirement: requirement.title })),
  );
  return [...decision.missing.map((fact) => ({ fact })), ...uniqueBy(awaited, ({ fact }) => fact)];
}

/** The item that a reason is about, such as `lines[2]`. */
export const itemOfReason = ({ item, variable }: Reason | Because): string | undefined =>
  item ?? /^.*\[\d+\]/s.exec(variable)?.[0];

const MAX_ITEM_REASONS = 500;

/** Every reason of the whole case, and a limited number about items. Of those, the ones with a message are kept first. */
export function reasonsToShow(decision: Decision): { reasons: Reason[]; reasonsLeftOut?: number } {
  const all = reasonsFor(decision);
  const ofItems = all.filter(itemOfReason);
  if (ofItems.length <= MAX_ITEM_REASONS) return { reasons: all };
  // A goal for one item always keeps its own reasons.
  const isGoal = ({ variable, item }: Reason) => !item && Object.hasOwn(decision.values, variable);
  const rank = (reason: Reason) => (isGoal(reason) ? 0 : reason.message === undefined ? 2 : 1);
  const leftOut = new Set(ofItems.toSorted((a, b) => rank(a) - rank(b)).slice(MAX_ITEM_REASONS));
  return { reasons: all.filter((reason) => !leftOut.has(reason)), reasonsLeftOut: leftOut.size };
}
