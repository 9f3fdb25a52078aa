import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactNode, type Ref, useId, useMemo, useRef, useState } from 'react';
import { TextInput } from '../../../kit/controls/inputs.tsx';
import './navigation.css';

interface Props<Place> {
  /** What the list holds, such as "Uses". */
  name: string;
  searchLabel: string;
  places: readonly Place[];
  wordsOf(place: Place): string;
  render(place: Place): ReactNode;
  onPick(place: Place): void;
  onEscape?(): void;
  ref?: Ref<HTMLInputElement>;
}

const ROW_HEIGHT = 24;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 };

/** A list of any length under a field that narrows it. The focus stays in the field, whose arrow keys move in the list. */
export function PlacePicker<Place>({
  name,
  searchLabel,
  places,
  wordsOf,
  render,
  onPick,
  onEscape,
  ref,
}: Props<Place>) {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const [search, setSearch] = useState('');
  const [wanted, setWanted] = useState(0);
  const shown = useMemo(() => {
    const words = search.toLowerCase().match(/\S+/g);
    return words
      ? places.filter((place) => words.every((word) => wordsOf(place).toLowerCase().includes(word)))
      : places;
  }, [places, search, wordsOf]);
  const active = Math.min(wanted, shown.length - 1);
  const rows = useVirtualizer({
    count: shown.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
  });
  const visible = rows.getVirtualItems();

  function moveTo(index: number): void {
    setWanted(index);
    if (shown.length > 0) rows.scrollToIndex(index);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const [step, place] = [STEPS[event.key], shown[active]];
    if (event.nativeEvent.isComposing) return;
    if (step) moveTo(Math.max(0, Math.min(shown.length - 1, active + step)));
    else if (event.key === 'Enter' && place) onPick(place);
    else if (event.key === 'Escape' && onEscape) {
      setSearch('');
      onEscape();
    } else return;
    event.preventDefault();
  }

  return (
    <div className="place-picker column">
      <TextInput
        ref={ref}
        role="combobox"
        aria-label={searchLabel}
        placeholder={searchLabel}
        aria-controls={id}
        aria-expanded={shown.length > 0}
        aria-activedescendant={visible.some(({ index }) => index === active) ? `${id}-${active}` : undefined}
        spellCheck={false}
        data-first
        value={search}
        onKeyDown={onKeyDown}
        onChange={(value) => {
          setSearch(value);
          moveTo(0);
        }}
      />
      {shown.length === 0 && search !== '' && (
        <p className="soft" role="status">
          Nothing here has these words.
        </p>
      )}
      <div ref={scroller} id={id} role="listbox" aria-label={name} tabIndex={-1}>
        <div style={{ height: rows.getTotalSize() }}>
          {visible.map(({ index, start }) => (
            // biome-ignore lint/a11y/useKeyWithClickEvents: the field above handles the keys
            <div
              key={index}
              id={`${id}-${index}`}
              role="option"
              className="row hoverable"
              tabIndex={-1}
              aria-selected={index === active}
              aria-posinset={index + 1}
              aria-setsize={shown.length}
              style={{ top: start, height: ROW_HEIGHT }}
              onClick={() => {
                setWanted(index);
                onPick(shown[index] as Place);
              }}
            >
              {render(shown[index] as Place)}
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}
