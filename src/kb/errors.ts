/** Something a caller supplied cannot be used. The message is fit to show to a person. */
export class HornbookError extends Error {
  override name = 'HornbookError';
}

export interface FactProblem {
  /** The fact's path, such as `bags[2].weight`. */
  fact: string;
  message: string;
}

/** Facts were refused; `problems` names each one. */
export class FactError extends HornbookError {
  override name = 'FactError';
  readonly problems: FactProblem[];

  constructor(problems: FactProblem[]) {
    super(problems.map((problem) => problem.message).join('\n'));
    this.problems = problems;
  }
}

/** An operation has no result. The engine turns this into a `failed` outcome; callers never see it. */
export class NoValue {
  readonly reason: string;

  constructor(reason: string) {
    this.reason = reason;
  }
}

/** Does the work, and turns a `NoValue` into whatever `failed` makes of its reason. */
export function attempt<T>(work: () => T, failed: (reason: string) => T): T {
  try {
    return work();
  } catch (thrown) {
    if (thrown instanceof NoValue) return failed(thrown.reason);
    throw thrown;
  }
}
