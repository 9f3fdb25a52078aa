/** Short forms of a `try` that expects one class of error. Any other error is still thrown. */

type ErrorClass<Caught> = abstract new (...args: never[]) => Caught;

/** The result of `work`, or the error that it threw. */
export function orError<Result, Caught>(kind: ErrorClass<Caught>, work: () => Result): Result | Caught {
  try {
    return work();
  } catch (error) {
    return caught(kind)(error);
  }
}

/** The result of `work`, or undefined if it threw. */
export function unlessThrown<Result>(kind: ErrorClass<unknown>, work: () => Result): Result | undefined {
  const result = orError(kind, work);
  return result instanceof kind ? undefined : (result as Result);
}

/** For `.catch()`: gives the error in place of the result. */
export function caught<Caught>(kind: ErrorClass<Caught>) {
  return (error: unknown): Caught => {
    if (error instanceof kind) return error;
    throw error;
  };
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
