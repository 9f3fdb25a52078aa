/** Asks the solver about a slip. */
import { Program } from '../../engine/evaluation/program.ts';
import { operation } from '../../kb/build-expressions.ts';
import { allParts } from '../../kb/expressions.ts';
import type { JsonObject } from '../../kb/json.ts';
import { isCompound } from '../../kb/types.ts';
import { cached } from '../../util/cache.ts';
import { unlessThrown } from '../../util/catching.ts';
import { hasChanged } from '../diff/outcomes.ts';
import { areUnlike } from '../diff/versions.ts';
import { variablesAffectedBy, variablesTouchedBy } from '../encoding/dependents.ts';
import { Encoding } from '../encoding/encoding.ts';
import { TooLarge } from '../encoding/expressions.ts';
import type { Sym } from '../encoding/symbolic.ts';
import type { FactSpace } from '../examples/fact-space.ts';
import { type Claim, withAllAsOutputs } from '../examples/kb-analysis.ts';
import { replay } from '../examples/replay.ts';
import { Search, type SearchResult } from '../examples/search.ts';
import { and, anyOf, FALSE, isConstant, not, or, type Term, TRUE, variable } from '../solver/terms.ts';
import type { SlipAnalysis } from './slip-analysis.ts';
import type { Slip } from './slips.ts';

/** Facts on which a slip changes a result, a proof that there are none, or why neither could be had. */
export type Showing = { is: 'found'; facts: JsonObject } | Exclude<SearchResult, { is: 'found' }>;

/** A change that has spread to more variables than this is unlikely to die out. */
const MAX_CHANGED = 4;

const anyTerm = (term: Term): Term => (isConstant(term) ? term : variable(term.sort));

/** The facts, and any value at all for each number or boolean that is calculated before the slip has a say. */
function withCalculationsFree({ program, encoding, search }: SlipAnalysis, affected: Set<string>): Map<string, Sym> {
  const inputs = new Map(search.space.inputs);
  for (const name of new Set([...affected].flatMap((each) => [...program.dependencies.needs(each)]))) {
    if (affected.has(name) || !program.variables.has(name) || program.variable(name).list) continue;
    const { body, gap, none, cause } = encoding.settled(name).value;
    if (body.kind === 'number' || body.kind === 'boolean')
      inputs.set(name, { body: { ...body, term: anyTerm(body.term) }, gap: anyTerm(gap), none: anyTerm(none), cause });
  }
  return inputs;
}

/** Whether a test says the same after the slip for all facts, as `age >= 0` does without its limit. */
export async function changesNoTest(
  { encoding, search }: SlipAnalysis,
  { statement, parts, kind }: Slip,
): Promise<boolean> {
  if (!statement.rule || !['dropped', 'limit'].includes(kind) || allParts(parts).some((part) => part.kind === 'local'))
    return false;
  const isSame = { ...statement.rule, condition: operation('=', ...parts) };
  return (await search.find(() => not(encoding.meets(isSame)), { confirms: () => true })).is === 'impossible';
}

/**
 * Follows a slip from variable to variable, and says whether it dies out before it reaches a result. That is far easier
 * to prove on the way than at the end of a long calculation. `isRough` makes it easier still, and proves less.
 */
export async function diesOut(analysis: SlipAnalysis, slip: Slip, isRough: boolean): Promise<boolean> {
  const { program, expected, search, context } = analysis;
  const { rules, isRequired } = slip.statement;
  const [touched, affected] = [variablesTouchedBy(program, rules), variablesAffectedBy(program, rules)];
  const inputs = isRough ? unlessThrown(TooLarge, () => withCalculationsFree(analysis, affected)) : search.space.inputs;
  if (isRequired || !inputs) return false;
  const one = isRough ? new Encoding(program, inputs, context.spellings) : analysis.encoding;
  const other = new Encoding(new Program(slip.apply()), inputs, context.spellings);
  const changed = new Set<string>();
  const mayChange = (name: string) =>
    touched.has(name) || [...program.dependencies.needs(name)].some((need) => changed.has(need));
  // Two lists or records may be broken in different parts, which only what reads them can tell.
  const isSingle = (name: string) => !isCompound(program.variable(name).variable.type);
  for (const { variables, circular } of program.dependencies.stages(affected, (name) => affected.has(name))) {
    const differ = () => anyOf(variables.map((name) => one.differsFrom(other, name, areUnlike)));
    const isAlike =
      !variables.some(mayChange) ||
      (variables.every(isSingle) && (await search.find(differ, { confirms: () => true })).is === 'impossible');
    if (isAlike && !circular) other.reuseFrom(variables[0] as string, one);
    if (isAlike) continue;
    for (const name of variables) changed.add(name);
    if (isRough || changed.size > touched.size + MAX_CHANGED || expected.some((name) => changed.has(name)))
      return false;
  }
  return true;
}

/** With `isShown`, it tries harder to find round numbers. */
export async function solvedToShow(analysis: SlipAnalysis, slip: Slip, isShown: boolean): Promise<Showing> {
  const { context, search, encoding } = analysis;
  const { statement, near } = slip;
  const program = new Program(withAllAsOutputs(slip.apply(), []));
  const encodings = new Map<FactSpace, Encoding>();
  const slipped = (space: FactSpace) =>
    cached(encodings, space, () => new Encoding(program, space.inputs, context.spellings));
  const confirms = (facts: JsonObject) => analysis.shows(facts, slip);
  const letIn = () => and(not(encoding.required), slipped(search.space).required);
  const refused: Showing = statement.isRequired
    ? await new Search(context.solver, search.space, context.items).find(letIn, { confirms, isShown })
    : { is: 'impossible' };
  if (refused.is === 'found') return refused;

  const affected = variablesAffectedBy(analysis.program, statement.rules);
  const results = analysis.expected.filter((name) => affected.has(name));
  const differing: Claim = (own, space) =>
    or(
      and(
        near ? own.holds(near) : TRUE,
        anyOf(results.map((name) => own.differsFrom(slipped(space), name, areUnlike))),
      ),
      statement.isRequired ? not(slipped(space).required) : FALSE,
    );
  const inSoundCase: Claim = (own, space) => and(analysis.soundnessIn(own), differing(own, space));
  const sound = await analysis.findShortFirst(inSoundCase, { confirms, isShown });
  if (sound.is === 'found' || (sound.is === 'inconclusive' && sound.bounded === undefined)) return sound;
  const any = await analysis.findSmallFirst(differing, {
    confirms(facts) {
      const [before, after] = [replay(analysis.program, facts), replay(program, facts)];
      return !!before && (!after || results.some((name) => hasChanged({ before, after }, name)));
    },
  });
  return any.is === 'impossible' ? refused : any;
}
