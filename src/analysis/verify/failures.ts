import type { Run, SettledValue } from '../../engine/evaluation/run.ts';
import { failureWords } from '../../engine/explain/failures.ts';
import type { JsonObject } from '../../kb/json.ts';
import { labelOf } from '../../kb/text.ts';
import { type Cause, Failure } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import { withDependencies } from '../encoding/dependents.ts';
import { CONFLICT } from '../encoding/settle.ts';
import { gapWhen, type SymbolicGap } from '../encoding/symbolic.ts';
import { forSome, type ValueTest } from '../examples/kb-analysis.ts';
import { replay } from '../examples/replay.ts';
import { forItem, someOf } from '../examples/words.ts';
import { valueIn } from '../solver/solver.ts';
import { and, anyOf, eq, not, type Term, termOf } from '../solver/terms.ts';
import { pathOf, type VerificationRun } from './verification-run.ts';

const MAX_LISTED = 50;

const conflicts = new WeakMap<Run, Set<string>>();

function conflictsIn(run: Run): Set<string> {
  const messageOf = ({ settlement: { status, value } }: SettledValue) =>
    status === 'conflict' && value instanceof Failure ? value.cause.message : [];
  return new Set(run.allValues().flatMap(messageOf));
}

/** Why a value failed, unless that was only because rules disagree, which is reported as a conflict. */
function causeOf({ settlement: { gap } }: SettledValue, run: Run): Cause | undefined {
  if (!(gap instanceof Failure)) return undefined;
  return cached(conflicts, run, () => conflictsIn(run)).has(gap.cause.message) ? undefined : gap.cause;
}

/** Two failures of one expression are one finding, whatever values they name. */
const keyOf = ({ file, line, column, rule, message }: Cause): string =>
  JSON.stringify([file, line, column, rule, /^`.*?`/.exec(message)?.[0]]);

/** Reports each expression that can fail, once, if the failure can reach an output. */
export class Failures {
  readonly #verification: VerificationRun;
  readonly #places: Term[] = [CONFLICT];
  readonly #reported = new Set<string>();

  constructor(verification: VerificationRun) {
    this.#verification = verification;
  }

  /** Reports those that the cases which were tried show. */
  reportTried(variable: string): void {
    for (const { facts, run } of this.#verification.trials.all)
      if (this.#reported.size <= MAX_LISTED && forSome(variable, this.#isNew)(run)) this.#report(variable, facts);
  }

  async check(variable: string): Promise<void> {
    const verification = this.#verification;
    if (verification.tableFor(variable)?.canFail === false) return;
    this.reportTried(variable);
    while (this.#reported.size <= MAX_LISTED) {
      const watch: Term[] = [];
      const claim = () => {
        const { gap, cause } = this.#failing(variable, (cause) => not(anyOf(this.#places.map((at) => eq(cause, at)))));
        watch.push(cause);
        return gap;
      };
      const fails = forSome(variable, (value, run) => causeOf(value, run) !== undefined);
      const result = await verification.findToShow(claim, fails, watch);
      if (result.is === 'inconclusive') verification.reportInconclusive(result);
      if (result.is !== 'found') return;
      const place = termOf(valueIn(result.model, watch[0] as Term) ?? false);
      const isListed = this.#places.some(({ id }) => id === place.id);
      this.#places.push(place);
      if (verification.holdsFor(result.facts, forSome(variable, this.#isNew))) this.#report(variable, result.facts);
      // For an unseen item the cause is that of any member, so asking again would give the same answer.
      else if (isListed) return;
      else await this.#findHidden(variable, place);
    }
  }

  /** Where the variable, or the field of some item, has a gap whose cause passes a test. */
  #failing(variable: string, isWanted: (cause: Term) => Term): SymbolicGap {
    return this.#verification.encoding.gapAmongValues(variable, (gap) => gapWhen(isWanted(gap.cause), gap));
  }

  readonly #isNew: ValueTest = (value, run) => {
    const cause = causeOf(value, run);
    return !!cause && !this.#reported.has(keyOf(cause));
  };

  /** Of two expressions that fail, the engine names one. This looks for facts on which only `place` fails. */
  async #findHidden(variable: string, place: Term): Promise<void> {
    const { program } = this.#verification;
    const needed = [...withDependencies(program, [variable])].filter((name) => program.variables.has(name));
    const elsewhere = (name: string) => this.#failing(name, (cause) => not(eq(cause, place))).gap;
    const claim = () =>
      and(this.#failing(variable, (cause) => eq(cause, place)).gap, not(anyOf(needed.map(elsewhere))));
    const result = await this.#verification.findToShow(claim, forSome(variable, this.#isNew));
    if (result.is === 'found') this.#report(variable, result.facts);
  }

  #report(variable: string, found: JsonObject): void {
    const verification = this.#verification;
    const first = replay(verification.program, found) as Run;
    const failure = first.valuesOf(variable).find((each) => this.#isNew(each, first)) as SettledValue;
    const key = keyOf(causeOf(failure, first) as Cause);
    const shows: ValueTest = (value, run) => {
      const cause = causeOf(value, run);
      return !!cause && keyOf(cause) === key;
    };
    const { facts, run, when, value } = verification.exampleOf(variable, found, shows);
    if (this.#reported.add(key).size > MAX_LISTED) {
      verification.notes.push(`Only the first ${MAX_LISTED} failures are listed.`);
      return;
    }
    const cause = causeOf(value, run) as Cause;
    const { message, rule, line, column = 1, file } = cause;
    const hasFailedAlike = (other: SettledValue) => causeOf(other, run)?.message === message;
    const failed = verification.outputs.flatMap((name) =>
      name === variable ? value : (run.valuesOf(name).find(hasFailedAlike) ?? []),
    );
    const labels = someOf(failed.map(({ target, item }) => labelOf(target.variable) + forItem(verification.kb, item)));
    // A total of the whole case does not say which item it was that failed.
    const origin = failed.some(({ item }) => item) ? undefined : run.allValues().find(hasFailedAlike)?.item;
    verification.report({
      kind: 'failure',
      variable,
      ...pathOf(value),
      rules: rule ? [rule] : [],
      facts,
      message: `${labels} cannot be worked out, because ${failureWords(verification.kb)(cause)}. For example, this happens${forItem(verification.kb, origin)} ${when}.`,
      places: line ? [{ ...(file && { file }), line, column }] : verification.subjectFor(variable).places,
    });
  }
}
