import type { JsonObject } from '../../kb/json.ts';
import type { Variable } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { TimeForGroups } from '../groups/time.ts';
import type { AlikeVariables } from './alike-variables.ts';
import { ChangeGroups } from './change-groups.ts';
import { type ChangeLimit, SIDES } from './difference.ts';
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
  /** By variable, the groups for which it changes. */
  readonly #known = new Map<string, { when: string; words: string }[] | undefined>();

  constructor(versions: Versions, alike: AlikeVariables) {
    this.#versions = versions;
    this.#alike = alike;
    this.#time = new TimeForGroups(versions.context.solver, versions.context.solver.seconds / 2);
  }

  async #groupsOf(name: string, example: JsonObject) {
    if (!this.#known.has(name)) {
      const changes = new ChangeGroups(this.#versions, name, this.#alike.tables, false);
      const groups = await this.#time.spend(() => changes.exactly(example));
      this.#known.set(
        name,
        groups?.map((group) => changes.describe(group)),
      );
    }
    return this.#known.get(name);
  }

  /** The output changes for the example. */
  async on(output: Variable, example: JsonObject): Promise<ChangeLimit | undefined> {
    // An output that one version lacks changes wherever it has a value.
    if (!SIDES.every((side) => this.#versions.programs[side].outputs.includes(output.name))) return undefined;
    let limit: ChangeLimit | undefined;
    this.#known.set(output.name, undefined);
    for (const name of this.#alike.gatewaysTo(output.name).slice(0, MAX_STEPS)) {
      const groups = await this.#groupsOf(name, example);
      if (!groups) break;
      const when = groups.map((group) => (groups.length > 1 ? `(${group.when})` : group.when)).join(' or ');
      const label = labelOf(this.#versions.programs.after.variable(name).variable);
      const cases = groups.map(({ words }) => words).join('; and ');
      const message = `${labelOf(output)} can change only where “${label}” does, which is ${cases}.`;
      if (when !== 'true') limit = { variable: output.name, when, message };
    }
    return limit;
  }
}
