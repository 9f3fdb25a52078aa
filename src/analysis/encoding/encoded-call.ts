/** What the formula for a calculation is given, and what it gives. */
import type { Calculation } from '../../kb/calculations.ts';
import type { Type } from '../../kb/model.ts';
import type { Term } from '../solver/terms.ts';
import type { Spellings, TextBody } from './spellings.ts';
import type { Body, Scalar, Sym, SymbolicGap } from './symbolic.ts';

/** What a calculation gives for values that are all there, and when it has no result. */
export interface EncodedResult {
  body: Body;
  fails?: Term;
  none?: Term;
  /** A gap inside one of the values that the result depends on. */
  gap?: SymbolicGap;
}

type Several<T> = [T, T, T, ...T[]];

/** The values of a call, four times over. Take each one from the list for its type, at its own position. */
export interface EncodedCall {
  args: Several<Sym>;
  numbers: Several<Term>;
  texts: Several<TextBody>;
  moments: Several<Scalar>;
  /** The call as it is written, to name it if it can only be approximated. */
  source: () => string;
  calculation: Calculation;
  spellings: Spellings;
  /** The type of what it compares, if that is exact text. */
  exact: Type | undefined;
}

export type CallEncoder = (call: EncodedCall) => EncodedResult;
