import { pushTo } from '../../util/collections.ts';
import type { Solver } from '../solver/solver.ts';
import { anyOf, bySerial, eq, not, partsOfAll, type Term } from '../solver/terms.ts';

const MAX_QUESTIONS = 300;

/**
 * Each count or sum of a list's unseen items is a free variable, so two ways to write one total are strangers. If every
 * member adds the same to both, whatever it is like, then so does every unseen item, and they get a law that says so.
 * True if any did.
 */
export async function equateTotals(claim: Term, solver: Solver): Promise<boolean> {
  const distinct = new Map<Term, Term[]>();
  let [questions, hasEquated] = [0, false];
  // A total inside an item is older than one over such items, which may rest on its law.
  for (const term of [...partsOfAll([claim])].sort(bySerial)) {
    if (!term.total) continue;
    const { unseen, amounts } = term.total;
    let twin: Term | undefined;
    for (const other of distinct.get(unseen) ?? []) {
      const theirs = other.total?.amounts ?? [];
      if (twin || theirs.length !== amounts.length || ++questions > MAX_QUESTIONS) continue;
      const differ = anyOf(amounts.map((amount, at) => not(eq(amount, theirs[at] as Term))));
      const answer = await solver.ask(differ);
      if (answer === 'unknown') return hasEquated;
      if (answer === 'impossible') twin = other;
    }
    if (!twin) pushTo(distinct, unseen, term);
    else if (!term.laws?.includes(eq(term, twin))) {
      term.laws = [...(term.laws ?? []), eq(term, twin)];
      hasEquated = true;
    }
  }
  return hasEquated;
}
