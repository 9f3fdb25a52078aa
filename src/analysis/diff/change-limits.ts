import type { JsonObject } from '../../kb/json.ts';
import type { Variable } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { TimeForGroups } from '../groups/time.ts';
import type { AlikeVariables } from './alike-variables.ts';
import { ChangeGroups } from './change-groups.ts';
import type { Versions } from './versions.ts';

const MAX_STEPS = 5;

/**
 * Says who at most is affected, where the groups of an output do not hold them all. A long calculation may swallow a change
 * in many ways, but the value that the change enters it by is often easy to describe.
 */
export class ChangeLimits {
  readonly #versions: Versions;
  readonly #alike: AlikeVariables;
  readonly #time: TimeForGroups;
  /** By variable, the groups for which it changes, in words. */
  readonly #known = new Map<string, string[] | undefined>();

  constructor(versions: Versions, alike: AlikeVariables) {
    this.#versions = versions;
    this.#alike = alike;
    this.#time = new TimeForGroups(versions.context.solver, versions.context.solver.seconds / 2);
  }

  /** A sentence, given facts for which the output changes. */
  async on(output: Variable, example: JsonObject): Promise<string | undefined> {
    const versions = this.#versions;
    let sentence: string | undefined;
    this.#known.set(output.name, undefined);
    for (const name of this.#alike.gatewaysTo(output.name).slice(0, MAX_STEPS)) {
      if (!this.#known.has(name))
        this.#known.set(
          name,
          await this.#time.spend(() => new ChangeGroups(versions, name, undefined, false).exactly(example)),
        );
      const groups = this.#known.get(name);
      if (!groups) break;
      const label = labelOf(versions.programs.after.variable(name).variable);
      if (groups[0] !== 'in every case')
        sentence = `${labelOf(output)} can change only where “${label}” does, which is ${groups.join('; and ')}.`;
    }
    return sentence;
  }
}
