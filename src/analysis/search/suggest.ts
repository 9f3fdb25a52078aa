import { valueInWords } from '../../engine/explain/phrases.ts';
import { findFact, withValueAt } from '../../engine/facts/fact-paths.ts';
import { HornbookError } from '../../kb/errors.ts';
import type { JsonObject } from '../../kb/json.ts';
import { type CompiledKb, TODAY } from '../../kb/model.ts';
import { Unknown } from '../../kb/values.ts';
import { startsWith } from '../../util/collections.ts';
import { withAssumed } from '../examples/assumed-facts.ts';
import { type AnalysisContext, type AnalysisOptions, withAnalysisContext } from '../examples/context.ts';
import type { PathSteps } from '../examples/fact-parts.ts';
import { replay } from '../examples/replay.ts';
import { outcomeInWords, someOf } from '../examples/words.ts';
import { pathsToChange } from './changeable.ts';
import type { EditPermissions } from './fact-edits.ts';
import { MAX_OPTIONS, OptionSearch } from './option-search.ts';
import type { Suggestion, SuggestionRequest } from './suggestion.ts';

/** Allows edits to these facts. `today` can always change, since waiting is always possible. */
function changing(paths: readonly PathSteps[]): EditPermissions {
  const may = (steps: PathSteps) => steps[0] === TODAY || paths.some((path) => startsWith(steps, path));
  return { mayGive: may, mayChange: may };
}

const GIVING: EditPermissions = { mayGive: () => true, mayChange: () => false, correctsAssumed: true };

async function waitingNote(kb: CompiledKb, request: SuggestionRequest, context: AnalysisContext): Promise<string[]> {
  const optionSearch = new OptionSearch(kb, request, changing([]), context);
  const [option] = optionSearch.edits.length > 0 ? await optionSearch.find() : [];
  return option ? [`With the facts as they are, it will be so on ${option.facts[TODAY]}.`] : [];
}

/** The labels of the unknown facts that the goal could still need once the facts at `paths` have changed. */
function stillUnknown({ program, given, goal }: OptionSearch, paths: readonly PathSteps[]): string[] {
  // With those facts as they are, the goal may be settled and so need nothing.
  const others = paths
    .filter((steps) => steps[0] !== TODAY)
    .reduce((facts, steps) => withValueAt(facts, steps, undefined) as JsonObject, given);
  const gap = replay(program, others, goal.variable)?.settlementOf(goal.path ?? goal.variable).gap;
  const unknown =
    gap instanceof Unknown ? [...gap.missing].flatMap((fact) => findFact(program.kb.inputs, fact) ?? []) : [];
  const { mayGive } = changing(paths);
  return unknown.filter(({ steps }) => !mayGive(steps)).map(({ label }) => label);
}

/** The smallest sets of further facts, or of changes, with which the engine confirms a hypothesis. */
export function suggest(kb: CompiledKb, request: SuggestionRequest, options: AnalysisOptions): Promise<Suggestion> {
  return withAnalysisContext(options, async (context) => {
    const { facts } = withAssumed(kb.inputs, request.facts);
    const change = request.change?.flatMap((name) => pathsToChange(kb, facts, name));
    const optionSearch = new OptionSearch(kb, request, change ? changing(change) : GIVING, context);
    const { label, goal, type } = optionSearch;
    if (goal.value === undefined)
      throw new HornbookError('there is nothing to reach; give the goal a value, like `accepted=true`');
    const wanted = valueInWords(goal.value, type);
    if (optionSearch.reaches({})) {
      const message = `${label} is already ${wanted}.`;
      return { options: [{ facts: {}, steps: [] }], impossible: false, message, inconclusive: [], notes: [] };
    }

    const found = await optionSearch.find();
    const impossible = found.length === 0 && optionSearch.inconclusive.size === 0;
    const now = optionSearch.outcomeOf({});
    const standing = !now || now.status === 'undetermined' ? '' : ` It comes to ${outcomeInWords(now, type)}.`;
    let message = `No way was found to make ${label} ${wanted}, but there may be one.`;
    const unknown = change ? stillUnknown(optionSearch, change) : [];
    if (impossible && unknown.length > 0)
      message = `No change to these facts is enough to make ${label} ${wanted} while other facts are unknown.${standing}`;
    else if (impossible)
      message = `${change ? 'No change to these facts' : 'No further facts'} can make ${label} ${wanted}.${standing}`;
    else if (found.length > 0 && change) message = `To make ${label} ${wanted}:`;
    else if (found.length > 0)
      message = `${label} would be ${wanted} with these further facts. Numbers and dates are examples.`;
    return {
      options: found,
      impossible,
      message,
      inconclusive: [...optionSearch.inconclusive],
      notes: [
        ...(optionSearch.hasMore
          ? [`There are more ways than these ${MAX_OPTIONS}, none of them with fewer steps.`]
          : []),
        ...(unknown.length > 0
          ? [`A plan must work whatever the unknown facts turn out to be. Still unknown: ${someOf(unknown)}.`]
          : []),
        ...(optionSearch.keepsItems && found.length === 0
          ? ['The goal’s item, and those before it, were kept in their list, so that it stays in its place.']
          : []),
        ...(impossible && kb.requirements ? ['Facts that break a requirement were not considered.'] : []),
        ...(change ? [] : await waitingNote(kb, request, context)),
      ],
    };
  });
}
