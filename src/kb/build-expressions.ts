/** Short ways to build expressions, for code that makes rules rather than parses them. */
import { isOperation } from './expressions.ts';
import type { Conclusion, Described, Expression, Operator, Rule } from './model.ts';

export const operation = (op: Operator, ...args: Expression[]): Expression => ({ kind: 'operation', op, args });
export const call = (name: string, ...args: Expression[]): Expression => ({ kind: 'call', name, args });
export const named = (name: string): Expression => ({ kind: 'variable', name });
export const local = (name: string): Expression => ({ kind: 'local', name });
export const numeral = (value: string | number): Expression => ({ kind: 'number', value: String(value) });
export const truth = (value: boolean): Expression => ({ kind: 'boolean', value });
export const either = (condition: Expression, yes: Expression, no: Expression): Expression => ({
  kind: 'if',
  condition,
  yes,
  no,
});
export const NONE: Expression = { kind: 'none' };

export function joined(op: 'and' | 'or', parts: readonly Expression[]): Expression {
  const args = parts.flatMap((part) => (isOperation(part, op) ? part.args : part));
  return args.length > 1 ? operation(op, ...args) : (args[0] ?? truth(op === 'and'));
}

/** A rule that gives a variable its value whatever the facts, as `define` does. */
export function definition(id: string, variable: string, value: Expression, described: Described): Rule {
  const conclusions: Conclusion[] = [{ variable, action: 'set', value }];
  return { ...described, id, kind: 'define', conditions: [], conclusions, overrides: [] };
}
