import { LinkButton } from '../../../kit/controls/Button.tsx';
import { useReasoning } from '../../../state/reasoning/store.ts';
import type { Decided } from '../../../state/try/answer.ts';
import { type SuggestionKind, suggestFor } from './store.ts';
import './suggest.css';

export const SEARCH_LABELS: Record<SuggestionKind, string> = {
  facts: 'What would make this true?',
  plan: 'Plan a change',
  range: 'Best and worst case',
};

function searchesFor({ message, isHypothesis }: Decided): SuggestionKind[] {
  if (message === 'MISSING_VALUES') return isHypothesis ? ['facts', 'range'] : ['range'];
  return isHypothesis && message === 'FAILED' ? ['plan'] : [];
}

/** Links to the searches that suit the result in Try. */
export function SuggestLinks() {
  const answer = useReasoning((state) => state.answer);
  const kinds = answer?.kind === 'decided' ? searchesFor(answer) : [];
  return (
    <div className="suggest-links row wraps">
      {kinds.map((kind) => (
        <LinkButton key={kind} label={SEARCH_LABELS[kind]} onClick={() => suggestFor(kind)} />
      ))}
    </div>
  );
}
