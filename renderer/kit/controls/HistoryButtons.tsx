import { Redo2, Undo2 } from 'lucide-react';

type Direction = 'undo' | 'redo';

interface History {
  /** A hook that gives the change which a step in this direction would undo or redo. */
  useNext(direction: Direction): { label: string } | undefined;
  step(direction: Direction): unknown;
}

function HistoryButton({ history: { useNext, step }, direction }: { history: History; direction: Direction }) {
  const next = useNext(direction);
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

export function HistoryButtons({ history }: { history: History }) {
  return (
    <>
      <HistoryButton history={history} direction="undo" />
      <HistoryButton history={history} direction="redo" />
    </>
  );
}
