import { changeableFacts } from '../../../../src/analysis/search/changeable.ts';
import type { PossibleOutcomes, Suggestion } from '../../../../src/analysis/search/suggestion.ts';
import { unknownItems } from '../../../../src/engine/facts/fact-paths.ts';
import { withoutPositions } from '../../../../src/kb/blocks.ts';
import type { JsonObject } from '../../../../src/kb/json.ts';
import type { CompiledKb } from '../../../../src/kb/model.ts';
import { listed, ticked } from '../../../../src/util/wording.ts';
import { analyse, kbJson, type LimitOverrides, requireCompiledRules } from '../../../state/analysis/analyse.ts';
import { cancellableTask } from '../../../state/analysis/cancellable-task.ts';
import { showDetail } from '../../../state/navigation.ts';
import { createProjectStore } from '../../../state/project/store.ts';
import { useReasoning } from '../../../state/reasoning/store.ts';
import type { Decided } from '../../../state/try/answer.ts';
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

const MAX_ITEMS_SEARCHED = 6;

/** Each variable of the case that Try shows, and the first few fields of items that are still open. */
function goalsIn({ asked, reported, explanation }: Decided): string[] {
  const open = new Set(explanation.variables.flatMap(({ name, status }) => (status === 'undetermined' ? name : [])));
  const ofItems = reported.filter(
    (path) => open.has(path) && !asked.includes(path) && asked.includes(withoutPositions(path)),
  );
  const goals = [...asked.filter((goal) => reported.includes(goal)), ...ofItems.slice(0, MAX_ITEMS_SEARCHED)];
  if (goals.length === 0) throw new Error('No item has a result that is still open. Add an item in Try first.');
  return goals;
}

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
      for (const variable of answer?.kind === 'decided' ? goalsIn(answer) : [])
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
