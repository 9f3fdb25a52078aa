import { useReasoning } from '../../../state/reasoning/store.ts';
import { type SuggestionKind, suggestFor } from './store.ts';
import './suggest.css';

export const KINDS: Record<SuggestionKind, string> = {
  facts: 'What would make this true?',
  plan: 'Plan a change',
  range: 'Best and worst case',
};

/** Under the result in Try: the searches that suit it. The line is always there, so that the form does not jump. */
export function SuggestLinks() {
  const answer = useReasoning((state) => state.answer);
  const { message, isHypothesis } = answer?.kind === 'decided' ? answer : { message: undefined, isHypothesis: false };
  const isOpen = message === 'MISSING_VALUES';
  const kinds: SuggestionKind[] = isOpen
    ? isHypothesis
      ? ['facts', 'range']
      : ['range']
    : isHypothesis && message === 'FAILED'
      ? ['plan']
      : [];
  return (
    <div className="result-offers">
      {kinds.map((kind) => (
        <button key={kind} type="button" className="link" onClick={() => suggestFor(kind)}>
          {KINDS[kind]}
        </button>
      ))}
    </div>
  );
}
