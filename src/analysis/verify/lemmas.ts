import type { JsonObject } from '../../kb/json.ts';
import { orError } from '../../util/catching.ts';
import { TooLarge } from '../encoding/expressions.ts';
import type { Settled } from '../encoding/settle.ts';
import { forSome, type ValueTest } from '../examples/kb-analysis.ts';
import { isBroken } from '../examples/replay.ts';
import { and, FALSE, not, type Term } from '../solver/terms.ts';
import type { VerificationRun } from './verification-run.ts';

const MAX_HOLES = 5;

/**
 * Proves of each step of a calculation that it never fails and always has a value. Each such question is small, because
 * it leaves out what was proved of the earlier steps, and the questions about the outputs then leave it all out.
 * A case in which a step does fail is kept, since it is likely to show a fault in an output.
 */
export class Lemmas {
  readonly #verification: VerificationRun;
  readonly #read: Set<string>;
  /** The variables that were too hard, and those that read them. */
  readonly #hard = new Set<string>();

  constructor(verification: VerificationRun) {
    const { variables, dependencies } = verification.program;
    this.#verification = verification;
    this.#read = new Set([...variables.keys()].flatMap((name) => [...dependencies.needs(name)]));
  }

  async prove(name: string): Promise<void> {
    const verification = this.#verification;
    const { encoding, program, trials, context } = verification;
    if (!this.#read.has(name)) return;
    const table = program.variable(name).adds ? undefined : verification.tableFor(name);
    const holes = table?.holes(MAX_HOLES);
    if (holes?.length === 0) encoding.addLemmas(name, { alwaysApply: true });
    if (table) for (const point of holes ?? []) trials.add(verification.factsAt(table, point));

    this.#hard.delete(name);
    if ([...program.dependencies.needs(name)].some((read) => this.#hard.has(read))) {
      this.#hard.add(name);
      return;
    }
    const { unanswered } = context.solver;
    const neverFails = await this.#isNever(
      name,
      ({ value }) => value.gap,
      ({ settlement }) => isBroken(settlement),
    );
    const neverNone = await this.#isNever(
      name,
      ({ value }) => and(value.none, not(value.gap)),
      ({ settlement }) => settlement.status === 'none',
    );
    if (neverFails || neverNone)
      encoding.addLemmas(name, { ...(neverFails && { neverFails }), ...(neverNone && { neverNone }) });
    if (context.solver.unanswered > unanswered) this.#hard.add(name);
  }

  /** Whether that is proved, and the formulas do not say so already. */
  async #isNever(name: string, test: (settled: Settled) => Term, shows: ValueTest): Promise<boolean> {
    const verification = this.#verification;
    const { encoding, trials } = verification;
    if (trials.showing(forSome(name, shows))) return false;
    const claim = orError(TooLarge, () => encoding.someValue(name, test));
    if (claim instanceof TooLarge || claim === FALSE) return false;
    const confirms = (facts: JsonObject) => verification.holdsFor(facts, forSome(name, shows));
    const result = await verification.search.find(() => claim, { confirms });
    if (result.is === 'found') trials.add(result.facts);
    return result.is === 'impossible';
  }
}
