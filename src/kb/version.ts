/** Which format version a knowledge base needs. */
import { isEnsure } from './ensures.ts';
import { expressionsIn, partsOf } from './expressions.ts';
import type { CompiledKb, Expression, Field, Type } from './model.ts';

export const LATEST_VERSION = 2;

/** The functions that every runtime has. This list never grows. */
const FIRST_FUNCTIONS = new Set(
  `any all count sum first min max abs floor ceiling mod round round_even length contains starts_with ends_with format
  year month day date hours_between days_between months_between years_between`.split(/\s+/),
);

const isNewField = ({ assume, type }: Field): boolean => assume !== undefined || isNewType(type);

function isNewType(type: Type): boolean {
  if ('alias' in type || 'unit' in type || 'exact' in type) return true;
  return type.kind === 'list' ? isNewType(type.item) : type.kind === 'record' && type.fields.some(isNewField);
}

/** Whether a runtime for version 1 lacks this one part, whatever is inside it. */
export function isNewPart(part: Expression, ownFunctions: { has(name: string): boolean }): boolean {
  switch (part.kind) {
    case 'number':
      return part.percent !== undefined;
    case 'each':
      return part.order !== undefined;
    case 'operation':
      return part.exact !== undefined;
    case 'call':
      return part.exact !== undefined || !(ownFunctions.has(part.name) || FIRST_FUNCTIONS.has(part.name));
    default:
      return part.kind === 'too early';
  }
}

/** Whether the rules use anything, outside their expressions, that a runtime for version 1 lacks. */
export function hasNewStatements(kb: CompiledKb): boolean {
  const { asOf, blocks, requirements, ensures, inputs, variables, functions, tables, rules } = kb;
  if (asOf || blocks || requirements || ensures) return true;
  if ([...inputs, ...variables, ...functions.flatMap(({ parameters }) => parameters)].some(isNewField)) return true;
  return (
    tables.some(({ because, sheet }) => because || sheet) || rules.some(({ because, inForce }) => because || inForce)
  );
}

export function needsVersion2(kb: CompiledKb): boolean {
  const own = new Set(kb.functions.map(({ name }) => name));
  const isNew = (part: Expression): boolean => isNewPart(part, own) || partsOf(part).some(isNew);
  return hasNewStatements(kb) || expressionsIn(kb).some(isNew);
}

/** Rules that have just been compiled, in the lowest version that can hold them. */
export function inLowestVersion(kb: CompiledKb): CompiledKb {
  if (!needsVersion2(kb)) return { ...kb, version: 1 };
  const ensures = kb.functions
    .filter(isEnsure)
    .map(({ name: _, parameters: __, body, ...described }) => ({ ...described, condition: body }));
  const functions = kb.functions.filter((formula) => !isEnsure(formula));
  return { ...kb, version: 2, functions, ...(ensures.length > 0 && { ensures }) };
}
