import type { Rules } from '../../renderer/state/reasoning/reasoner.ts';
import { compileSources } from '../../src/language/compile.ts';

export function rulesFrom(text: string): Rules {
  const { kb, places, diagnostics } = compileSources([{ path: 'a.rules', text }]);
  if (!kb) throw new Error(diagnostics.map(({ message }) => message).join('\n'));
  return { kb, places };
}
