import { allParts, partsOf, pathOf } from '../../kb/expressions.ts';
import type { Expression } from '../../kb/model.ts';
import { constantOf } from '../../kb/values.ts';
import type { ReviewProblem } from './review.ts';

/** Past these, a sentence that reads the statement back runs to several lines of brackets. */
const MAX_TERMS = 40;
const MAX_IFS = 2;

/** A name with its fields, or a list of plain values, is taken in at a glance. */
function termsIn(part: Expression): number {
  if (pathOf(part) || pathOf(part, 'local') || constantOf(part) !== undefined) return 1;
  return partsOf(part).reduce((count, inner) => count + termsIn(inner), 1);
}

/** Warns of a statement that an expert could not check. Each of `pieces` is a rule, a row or a function, as its expressions. */
export function lengthProblems(pieces: readonly Expression[][]): ReviewProblem[] {
  const most = (measure: (piece: Expression[]) => number) =>
    pieces.reduce((soFar, piece) => Math.max(soFar, measure(piece)), 0);
  const terms = most((piece) => piece.reduce((count, part) => count + termsIn(part), 0));
  const ifs = most((piece) => allParts(piece).filter(({ kind }) => kind === 'if').length);
  if (terms <= MAX_TERMS && ifs <= MAX_IFS) return [];
  const [size, help] =
    ifs > MAX_IFS
      ? [`${ifs} \`if\`s`, 'write its cases as a table or as named rules, so that each can be read and tested']
      : [`${terms} names, values and operations`, 'give its parts names with `define`, or split it into several rules'];
  return [
    {
      severity: 'warning',
      code: 'too-long',
      message: `this is too long to check against the policy: it has ${size}`,
      help,
    },
  ];
}
