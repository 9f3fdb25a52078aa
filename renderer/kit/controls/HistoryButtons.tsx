import { Redo2, Undo2 } from 'lucide-react';
import { IconButton } from './Button.tsx';

type Direction = 'undo' | 'redo';

interface UndoHistory {
  /** A hook that gives the change which a step in this direction would undo or redo. */
  useNext(direction: Direction): { label: string } | undefined;
  step(direction: Direction): unknown;
}

const BUTTONS = { undo: { icon: Undo2, word: 'Undo' }, redo: { icon: Redo2, word: 'Redo' } };

function HistoryButton({ useNext, step, direction }: UndoHistory & { direction: Direction }) {
  const next = useNext(direction);
  const { icon, word } = BUTTONS[direction];
  const title = next ? `${word} ${next.label}` : word;
  return <IconButton icon={icon} label={word} title={title} disabled={!next} onClick={() => step(direction)} />;
}

export const HistoryButtons = ({ history }: { history: UndoHistory }) =>
  (['undo', 'redo'] as const).map((direction) => <HistoryButton key={direction} {...history} direction={direction} />);
