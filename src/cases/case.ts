import type { Outcome, ResultMessage } from '../engine/evaluation/result.ts';
import { HornbookError } from '../kb/errors.ts';
import type { Json, JsonObject } from '../kb/json.ts';
import { pastLimit } from '../kb/limits.ts';

type HypothesisVerdict = 'confirmed' | 'refuted' | 'open';

export const VERDICTS: Partial<Record<ResultMessage, HypothesisVerdict>> = {
  PASSED: 'confirmed',
  FAILED: 'refuted',
  MISSING_VALUES: 'open',
};

/** One set of facts, and what the rules should make of it. Values are plain data, as `decide` takes them. */
export interface Case {
  name: string;
  /** Where it starts: the line of a text file, or the row of a spreadsheet. */
  line: number;
  facts: JsonObject;
  today?: string;
  tolerance?: Json;
  /** By variable, or by a path such as `lines[2].paid`. `null` means "has no value", which a conflict or a failure does not meet unless `status` says so. */
  expect: JsonObject;
  status: Record<string, Outcome['status']>;
  missing?: string[];
  /** `name` or `name=value`: what `missing` and `verdict` are about. */
  goal?: string;
  verdict?: HypothesisVerdict;
  /** It expects that its facts are refused: by the `require` with this title, or by any. */
  refused?: string | true;
  /** It expects whatever the rules gave when it was made, and nobody has confirmed that yet. */
  generated?: true;
  /** A note for each of its facts that names no input. It runs without them. */
  ignoredFactNotes?: string[];
  /** The inputs that it lacks, where one of its keys looks like a misspelling of them. */
  misspelt?: string[];
  /** It is a row of totals, and so has no facts and expects nothing. */
  isTotals?: true;
  /** Why it cannot be run, if it cannot. */
  problems: string[];
}

export const expectsSomething = ({ expect, status, missing, verdict, refused }: Case): boolean =>
  Object.keys(expect).length + Object.keys(status).length > 0 || (missing ?? verdict ?? refused) !== undefined;

/** Why a file with these cases must not count as a pass, if it must not. */
export function faultOfFile(cases: readonly Case[]): string | undefined {
  if (cases.length === 0) return 'there are no cases in this file';
  if (cases.some((testCase) => expectsSomething(testCase) || testCase.problems.length > 0)) return undefined;
  return 'nothing is expected in this file; add `expect` to a case, or a column named after something that the rules conclude';
}

export interface CaseDifference {
  kind: 'value' | 'status' | 'missing' | 'verdict' | 'refused';
  /** A name or a path. Absent for `missing`, `verdict` and `refused`. */
  variable?: string;
  expected: Json;
  actual: Json;
  /** The variable's outcome, which says why when `actual` is null. */
  status?: Outcome['status'];
  /** The path names an item that its list does not have. */
  noSuchItem?: true;
  /** What the message says besides the two sides, such as which rules gave the value. */
  cause?: string;
  message: string;
}

export interface CaseResult {
  name: string;
  file: string;
  line: number;
  ok: boolean;
  differences: CaseDifference[];
  /** Why the rules gave what it did not expect. Only a report has it, and only for its first failures. */
  why?: { text: string };
  /** Why it could not be run; it then counts as failed. */
  error?: string;
  /** It expects nothing, so it is only a set of sample facts, and counts as neither passed nor failed. */
  skipped?: true;
  generated?: true;
  /** Such as that a variable has no value only because facts are missing. */
  notes?: string[];
  /** The date that it was run with, if it depends on `today` and does not pin it. */
  unpinnedToday?: string;
}

const MAX_CASES = 500_000;

/** Cases are all held in memory. */
export function refuseManyCases(name: string, count: number): void {
  if (count > MAX_CASES) throw new HornbookError(`${name}: ${pastLimit('the file', MAX_CASES, 'cases')}; split it`);
}
