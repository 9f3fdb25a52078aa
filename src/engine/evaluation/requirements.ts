/** Holds facts to each `require`. */
import { FactError, type FactProblem } from '../../kb/errors.ts';
import { truthOf } from '../../kb/logic.ts';
import type { Assertion } from '../../kb/model.ts';
import { Failure, Unknown } from '../../kb/values.ts';
import { firstFew, ticked } from '../../util/wording.ts';
import type { Trail } from '../facts/marked-record.ts';
import type { Evaluator } from './evaluator.ts';
import type { Evaluate, Slots } from './scope.ts';

/** A `require` that waits for facts. */
export interface OpenRequirement {
  requirement: Assertion;
  missing: ReadonlySet<string>;
}

export interface RequirementsChecked {
  open: OpenRequirement[];
  /** What was assumed by those that are met. The facts might have been refused without it. */
  trail: Trail;
}

/** A `require` that is false, or whose condition has a `failure`. `assumed` has the assumed facts that it read. */
export interface BrokenRequirement {
  requirement: Assertion;
  assumed: string[];
  failure: string | undefined;
}

/** To a caller it is a `FactError` like any other. The studio words it for itself, from `broken`. */
export class RequirementError extends FactError {
  readonly #broken: BrokenRequirement[];

  constructor(problems: FactProblem[], broken: BrokenRequirement[]) {
    super(problems);
    this.#broken = broken;
  }

  get broken(): BrokenRequirement[] {
    return this.#broken;
  }
}

export class Requirements {
  readonly #evaluator: Evaluator;
  readonly #all: { requirement: Assertion; test: Evaluate; facts: string[] }[];

  constructor(requirements: readonly Assertion[], evaluator: Evaluator, factsOf: (requirement: Assertion) => string[]) {
    this.#evaluator = evaluator;
    this.#all = requirements.map((requirement) => ({
      requirement,
      test: evaluator.prepare(requirement.condition, {
        owner: requirement.title ?? 'require',
        place: requirement.place,
      }),
      facts: factsOf(requirement),
    }));
  }

  /** Throws a `FactError` if any is false or fails. */
  check(slots: Slots): RequirementsChecked {
    const { assumptions } = this.#evaluator;
    const problems: FactProblem[] = [];
    const broken: BrokenRequirement[] = [];
    const met: Trail = [];
    const open = this.#all.flatMap(({ requirement, test, facts }) => {
      const mark = assumptions.mark(slots);
      const truth = truthOf(test(slots));
      const trail = assumptions.cut(slots, mark) ?? [];
      if (truth === true) {
        met.push(trail);
        return [];
      }
      if (truth instanceof Unknown) return { requirement, missing: truth.missing };
      const assumed = assumptions.factsBehind(slots, trail);
      const failure = truth instanceof Failure ? truth.cause.message : undefined;
      broken.push({ requirement, assumed, failure });
      const notes = [
        failure,
        facts.length > 0 && `check ${firstFew(facts.map(ticked), 5)}`,
        assumed.length > 0 && `${firstFew(assumed.map(ticked), 3)} ${assumed.length > 1 ? 'were' : 'was'} assumed`,
      ];
      const message = [`the facts do not meet “${requirement.title}”`, ...notes].filter(Boolean).join('; ');
      problems.push({ fact: facts[0] ?? '', message });
      return [];
    });
    if (problems.length > 0) throw new RequirementError(problems, broken);
    return { open, trail: met };
  }
}
