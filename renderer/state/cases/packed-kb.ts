import type { CompiledKb } from '../../../src/kb/model.ts';

/** A knowledge base on its way from a worker. Copying ten thousand rules as objects would stall the window at each edit. */
export type PackedKb = Omit<CompiledKb, 'rules'> & { rules: string };

export const packed = (kb: CompiledKb): PackedKb => ({ ...kb, rules: JSON.stringify(kb.rules) });

/** The rules are unpacked when something first looks at them, which typing does not. */
export function unpacked({ rules: text, ...rest }: PackedKb): CompiledKb {
  let rules: CompiledKb['rules'] | undefined;
  return {
    ...rest,
    get rules() {
      rules ??= JSON.parse(text) as CompiledKb['rules'];
      return rules;
    },
  };
}
