import { Redo2, Undo2 } from 'lucide-react';
import type { Direction } from '../../state/editor/edit-files.ts';
import { nextRedo, nextUndo, type ViewHistory } from '../../state/editor/view-history.ts';

function HistoryButton({ history: { useSteps, step }, direction }: { history: ViewHistory; direction: Direction }) {
  const next = useSteps(direction === 'undo' ? nextUndo : nextRedo);
  const word = direction === 'undo' ? 'Undo' : 'Redo';
  return (
    <button
      type="button"
      className="icon-button"
      aria-label={word}
      title={next ? `${word} ${next.label}` : word}
      disabled={!next}
      onClick={() => step(direction)}
    >
      {direction === 'undo' ? <Undo2 /> : <Redo2 />}
    </button>
  );
}

export function HistoryButtons({ history }: { history: ViewHistory }) {
  return (
    <>
      <HistoryButton history={history} direction="undo" />
      <HistoryButton history={history} direction="redo" />
    </>
  );
}
