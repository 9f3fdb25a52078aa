import type { Run } from '../../engine/evaluation/run.ts';
import type { JsonObject } from '../../kb/json.ts';
import { type Cause, Failure } from '../../kb/values.ts';
import { withDependencies } from '../encoding/dependents.ts';
import { CONFLICT } from '../encoding/settle.ts';
import { gapIn } from '../encoding/unseen.ts';
import type { RunTest } from '../examples/kb-analysis.ts';
import { replay } from '../examples/replay.ts';
import { someOf } from '../examples/words.ts';
import { valueIn } from '../solver/solver.ts';
import { allOf, and, anyOf, eq, implies, not, type Term, termOf } from '../solver/terms.ts';
import type { VerificationRun } from './verification-run.ts';

const MAX_LISTED = 50;

/** Why a variable failed, unless that was only because rules disagree, which is reported as a conflict. */
function causeIn(run: Run, variable: string): Cause | undefined {
  const { gap } = run.settlementOf(variable);
  if (!(gap instanceof Failure)) return undefined;
  const isSame = ({ status, value }: { status: string; value: unknown }) =>
    status === 'conflict' && value instanceof Failure && value.cause.message === gap.cause.message;
  return [...run.settlements.values()].some(isSame) ? undefined : gap.cause;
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

  async check(variable: string): Promise<void> {
    const verification = this.#verification;
    if (verification.tableFor(variable)?.canFail === false) return;
    while (this.#reported.size <= MAX_LISTED) {
      const watch: Term[] = [];
      const claim = () => {
        const { gap, cause } = gapIn(verification.encoding.settled(variable).value);
        watch.push(cause);
        return and(gap, not(anyOf(this.#places.map((place) => eq(cause, place)))));
      };
      const result = await verification.findToShow(claim, (run) => causeIn(run, variable) !== undefined, watch);
      if (result.is === 'inconclusive') {
        const question = `working out ${verification.labelOf(variable)} can fail`;
        verification.reportInconclusive('failures', verification.subjectFor(variable), question, result);
      }
      if (result.is !== 'found') return;
      const place = termOf(valueIn(result.model, watch[0] as Term) ?? false);
      this.#places.push(place);
      if (this.#isNew(variable)(replay(verification.program, result.facts) as Run))
        this.#report(variable, result.facts);
      else await this.#findHidden(variable, place);
    }
  }

  #isNew =
    (variable: string): RunTest =>
    (run) => {
      const cause = causeIn(run, variable);
      return !!cause && !this.#reported.has(keyOf(cause));
    };

  /** Of two expressions that fail, the engine names one. This looks for facts on which only `place` fails. */
  async #findHidden(variable: string, place: Term): Promise<void> {
    const { encoding, program } = this.#verification;
    const gaps = [...withDependencies(program, [variable])]
      .filter((name) => program.variables.has(name))
      .map((name) => gapIn(encoding.settled(name).value));
    const { gap, cause } = gapIn(encoding.settled(variable).value);
    const claim = () => and(gap, eq(cause, place), allOf(gaps.map((each) => implies(each.gap, eq(each.cause, place)))));
    const result = await this.#verification.findToShow(claim, this.#isNew(variable));
    if (result.is === 'found') this.#report(variable, result.facts);
  }

  #report(variable: string, found: JsonObject): void {
    const verification = this.#verification;
    let key: string | undefined;
    const shows: RunTest = (run) => {
      const cause = causeIn(run, variable);
      key ??= cause && keyOf(cause);
      return !!cause && keyOf(cause) === key;
    };
    const { facts, run, when } = verification.example(found, shows);
    if (this.#reported.add(key as string).size > MAX_LISTED) {
      verification.notes.push(`Only the first ${MAX_LISTED} failures are listed.`);
      return;
    }
    const { message, rule, line, column = 1, file } = causeIn(run, variable) as Cause;
    const failed = verification.outputs.filter((name) => name === variable || causeIn(run, name)?.message === message);
    const labels = someOf(failed.map((name) => verification.labelOf(name)));
    verification.report('failures', {
      kind: 'failure',
      variable,
      rules: rule ? [rule] : [],
      facts,
      message: `${labels} cannot be worked out, because ${message}. This happens ${when}.`,
      places: line ? [{ ...(file && { file }), line, column }] : verification.subjectFor(variable).places,
    });
  }
}
