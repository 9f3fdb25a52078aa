import type { CompiledKb, Formula } from './model.ts';

/**
 * In format version 1, and while rules are checked, an `ensure` is a function without parameters that nothing calls.
 * No name in a rule file can hold a backtick, which keeps the two apart.
 */
const MARK = '`ensure` ';

export const ensureName = (number: number): string => `${MARK}${number}`;

export const isEnsure = ({ name }: Pick<Formula, 'name'>): boolean => name.startsWith(MARK);

/** Every `ensure` as such a function, whichever version the knowledge base has. */
export const ensuresOf = ({ functions, ensures }: Pick<CompiledKb, 'functions' | 'ensures'>): Formula[] =>
  ensures?.map(({ condition, ...described }, at) => ({
    ...described,
    name: ensureName(at + 1),
    parameters: [],
    body: condition,
  })) ?? functions.filter(isEnsure);
