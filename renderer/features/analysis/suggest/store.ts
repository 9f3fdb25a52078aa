import type { PossibleOutcomes, Suggestion } from '../../../../src/analysis/search/suggestion.ts';
import { unknownItems } from '../../../../src/engine/facts/fact-paths.ts';
import type { JsonObject } from '../../../../src/kb/json.ts';
import { type CompiledKb, type Field, TODAY } from '../../../../src/kb/model.ts';
import { labelOf } from '../../../../src/kb/text.ts';
import { listed, ticked } from '../../../../src/util/wording.ts';
import { analyse, kbJson, type LimitOverrides, requireCompiledRules } from '../../../state/analysis/analyse.ts';
import { cancellableTask } from '../../../state/analysis/cancellable-task.ts';
import { showDetail } from '../../../state/navigation.ts';
import { createProjectStore } from '../../../state/project/store.ts';
import { useReasoning } from '../../../state/reasoning/store.ts';
import { type Entries, withToday } from '../../../state/try/entries.ts';
import { goalOf, type TryQuestion } from '../../../state/try/question.ts';
import { readEntries } from '../../../state/try/read-entries.ts';
import { useTry } from '../../../state/try/store.ts';

export type SuggestionKind = 'facts' | 'plan' | 'range';

export interface Suggested {
  kb: CompiledKb;
  /** Try's entries and question when the suggestion was asked for. */
  entries: Entries;
  asked: TryQuestion | undefined;
  given: JsonObject;
  found: Suggestion | PossibleOutcomes[];
}

interface SuggestChoices {
  kind: SuggestionKind;
  /** The paths of the facts that a plan may change. */
  change: string[];
}

export const useSuggest = createProjectStore<SuggestChoices>({ kind: 'facts', change: [] });

export const suggestTask = cancellableTask<Suggested>();

/** Each input and each field of a record. A record that may be none is also offered whole. */
export const changeableFacts = (fields: readonly Field[], path = '', owner = ''): { path: string; label: string }[] =>
  fields.flatMap((field) => {
    const own = { path: path + field.name, label: owner + labelOf(field) };
    if (field.type.kind !== 'record') return own.path === TODAY ? [] : own;
    const inner = changeableFacts(field.type.fields, `${own.path}.`, `${own.label}: `);
    return field.type.optional ? [own, ...inner] : inner;
  });

function factsInTry(kb: CompiledKb): JsonObject {
  const { entries, currentDate } = useTry.getState();
  const { facts, unreadable } = readEntries(withToday(entries, currentDate), kb.inputs);
  const unusable = [...unreadable.map(({ fact }) => fact), ...unknownItems(facts, '')];
  if (unusable.length > 0) throw new Error(`Fill in, mend or remove ${listed(unusable.map(ticked))} in Try first.`);
  return facts as JsonObject;
}

export function suggest(limits: LimitOverrides = {}): void {
  const { kind, change } = useSuggest.getState();
  suggestTask.reset();
  suggestTask.start(async (context) => {
    const { kb } = await requireCompiledRules();
    const { entries, asked } = useTry.getState();
    const basis = { kb, entries, asked, given: factsInTry(kb) };
    const goal = asked && goalOf(asked, kb);
    const task = { kb: kbJson(kb), facts: basis.given };
    if (kind === 'range') {
      const { answer } = useReasoning.getState();
      const found: PossibleOutcomes[] = [];
      for (const variable of answer?.kind === 'decided' ? answer.asked : [])
        found.push(await analyse({ kind: 'possibleOutcomes', ...task, goal: { variable } }, context, limits));
      return { ...basis, found };
    }
    if (goal?.value === undefined) throw new Error('In Try, pick a Question and the value that you want it to have.');
    const offered = changeableFacts(kb.inputs).map(({ path }) => path);
    const allowed = kind === 'plan' ? change.filter((path) => offered.includes(path)) : undefined;
    return { ...basis, found: await analyse({ kind: 'suggest', ...task, goal, change: allowed }, context, limits) };
  });
}

/** A plan is not looked for until the user has said which facts may change. */
export function suggestFor(kind: SuggestionKind): void {
  useSuggest.setState({ kind });
  showDetail('suggestions');
  if (kind === 'plan' && useSuggest.getState().change.length === 0) suggestTask.reset();
  else suggest();
}
