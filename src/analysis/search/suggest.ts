import { closestHint, pathsNamed } from '../../data/values/names.ts';
import { valueInWords } from '../../engine/explain/phrases.ts';
import { findFact, isInsideNone, valueAt } from '../../engine/facts/fact-paths.ts';
import { HornbookError } from '../../kb/errors.ts';
import type { JsonObject } from '../../kb/json.ts';
import { type CompiledKb, TODAY } from '../../kb/model.ts';
import { Unknown } from '../../kb/values.ts';
import { ticked } from '../../util/wording.ts';
import { type AnalysisContext, type AnalysisOptions, withAnalysisContext } from '../examples/context.ts';
import type { PathSteps } from '../examples/fact-parts.ts';
import { outcomeInWords, someOf } from '../examples/words.ts';
import { startsWith } from './edit-set.ts';
import type { EditPermissions } from './fact-edits.ts';
import { GoalProblem } from './goal-problem.ts';
import { MOST_OPTIONS, OptionSearch } from './option-search.ts';
import type { Suggestion, SuggestionRequest } from './suggestion.ts';

function refuseAbsent({ inputs }: CompiledKb, facts: JsonObject, name: string, steps: PathSteps): PathSteps {
  const isAbsentItem = steps.some(
    (step, at) => typeof step === 'number' && valueAt(facts, steps.slice(0, at + 1)) === undefined,
  );
  if (!isAbsentItem && !isInsideNone(inputs, facts, steps)) return steps;
  throw new HornbookError(
    `${ticked(name)} cannot be changed: the facts have no such thing; name ${ticked(String(steps[0]))} to have it added`,
  );
}

function pathOfChange({ inputs, variables }: CompiledKb, name: string): PathSteps {
  if (name === TODAY) return [TODAY];
  const [path, rival] = pathsNamed(inputs, name).paths;
  if (path && !rival) return path.steps;
  if (rival) throw new HornbookError(`${ticked(name)} can mean more than one input; write the exact name`);
  if (pathsNamed(variables, name).paths.length > 0) {
    throw new HornbookError(
      `${ticked(name)} cannot be changed: it is concluded by the rules; name the inputs that it rests on`,
    );
  }
  throw new HornbookError(`${ticked(name)} cannot be changed: it is not an input${closestHint(inputs, name)}`);
}

/** Time passes whether or not anyone is allowed to change it. */
function changing(paths: readonly PathSteps[]): EditPermissions {
  const may = (steps: PathSteps) => steps[0] === TODAY || paths.some((path) => startsWith(steps, path));
  return { mayGive: may, mayChange: may };
}

const GIVING: EditPermissions = { mayGive: () => true, mayChange: () => false };

async function waitingNote(kb: CompiledKb, wish: SuggestionRequest, bench: AnalysisContext): Promise<string[]> {
  const situation = new GoalProblem(kb, wish, changing([]), bench);
  const [option] = situation.openings.length > 0 ? await new OptionSearch(situation, bench).find() : [];
  return option ? [`With the facts as they are, it will be so on ${option.facts[TODAY]}.`] : [];
}

function unknownNote(situation: GoalProblem, latitude: EditPermissions): string[] {
  const gap = situation.outcomeOf({})?.gap;
  const unknown =
    gap instanceof Unknown ? [...gap.missing].flatMap((fact) => findFact(situation.program.kb.inputs, fact) ?? []) : [];
  const labels = unknown.filter(({ steps }) => !latitude.mayGive(steps)).map(({ label }) => label);
  return labels.length > 0
    ? [`Only ways that hold whatever the unknown facts were sought. Still unknown: ${someOf(labels)}.`]
    : [];
}

/** The smallest sets of further facts, or of changes, with which the engine confirms a hypothesis. */
export function suggest(kb: CompiledKb, wish: SuggestionRequest, options: AnalysisOptions): Promise<Suggestion> {
  return withAnalysisContext(options, async (bench) => {
    const { change } = wish;
    const latitude = change
      ? changing(change.map((name) => refuseAbsent(kb, wish.facts, name, pathOfChange(kb, name))))
      : GIVING;
    const situation = new GoalProblem(kb, wish, latitude, bench);
    const { label, goal } = situation;
    if (goal.value === undefined)
      throw new HornbookError('there is nothing to reach; give the goal a value, like `accepted=true`');
    const wanted = valueInWords(goal.value);
    const seeker = new OptionSearch(situation, bench);
    if (seeker.reaches({})) {
      const message = `${label} is already ${wanted}.`;
      return {
        options: [{ facts: {}, steps: [] }],
        impossible: false,
        message,
        inconclusive: [],
        notes: [],
      };
    }

    const found = await seeker.find();
    const impossible = found.length === 0 && seeker.doubts.size === 0;
    const now = situation.outcomeOf({});
    const standing = now?.status === 'undetermined' ? '' : ` It comes to ${outcomeInWords(now)}.`;
    let message = `No way was found to make ${label} ${wanted}, but there may be one.`;
    if (impossible)
      message = `${change ? 'No change to these facts' : 'No further facts'} can make ${label} ${wanted}.${standing}`;
    else if (found.length > 0 && change) message = `To make ${label} ${wanted}:`;
    else if (found.length > 0)
      message = `${label} would be ${wanted} with these further facts. Numbers and dates are examples.`;
    return {
      options: found,
      impossible,
      message,
      inconclusive: [...seeker.doubts],
      notes: [
        ...(seeker.hasMore ? [`There are more ways than these ${MOST_OPTIONS}, none of them with fewer steps.`] : []),
        ...(change ? unknownNote(situation, latitude) : await waitingNote(kb, wish, bench)),
      ],
    };
  });
}
