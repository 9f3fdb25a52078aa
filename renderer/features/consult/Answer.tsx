import type { Why } from '../../../src/engine/why/why.ts';
import { WhyTree } from '../../kit/results/WhyTree.tsx';
import { showQuote, showRule } from '../../state/navigation.ts';
import { idOf, useConsult } from './store.ts';

/** Rules that were added from a file are not in the editor, so theirs has no links. */
export function ConsultedWhy(props: { why: Why; opensCause?: boolean }) {
  const isAdded = useConsult(({ added, saved }) => added.some((each) => idOf(each) === saved?.kb));
  return isAdded ? <WhyTree {...props} /> : <WhyTree {...props} onRule={showRule} onQuote={showQuote} />;
}

/** The present answer. `rest` is what the consultation says after the why. */
export function Answer({ why, rest }: { why: Why; rest: string }) {
  return (
    <article className="consult-insight stack" aria-label="Answer">
      <ConsultedWhy why={why} />
      {rest && <p className="consult-summary">{rest}</p>}
    </article>
  );
}

/** An answer to facts that have changed since. Only its text is kept. */
export function EarlierAnswer({ text }: { text: string }) {
  const [results, ...working] = text.split('\n\n');
  return (
    <details className="consult-words">
      <summary>{results}</summary>
      <pre>{working.join('\n\n')}</pre>
    </details>
  );
}
