import { type KeyboardEvent, type Ref, useEffect, useId, useRef, useState } from 'react';
import { reasonOf } from '../../kit/controls/notices.tsx';
import { graphWorker } from './graph-client.ts';
import { NODE_KIND_WORDS } from './model/rule-graph.ts';
import type { SearchMatch, SearchResult } from './model/search.ts';
import { useGraph } from './store.ts';

interface Props {
  label: string;
  /** Shown while nothing is being typed. */
  chosen?: string | undefined;
  namesOnly?: boolean;
  ref?: Ref<HTMLInputElement>;
  onChoose(match: SearchMatch): void;
}

function summaryOf({ matches, total }: SearchResult): string {
  if (total === 0) return 'Nothing has these words.';
  return total > matches.length
    ? `The first ${matches.length} of ${total}. Type more to narrow them.`
    : `${total} found`;
}

/** A field with a list of the parts that match it. The matching is done in the worker, so any number will do. */
export function NodeSearch({ label, chosen = '', namesOnly = false, ref, onChoose }: Props) {
  const id = useId();
  const sources = useGraph((state) => state.sources);
  /** Undefined while the list is closed. */
  const [words, setWords] = useState<string>();
  const [result, setResult] = useState<SearchResult & { words: string; summary: string }>();
  const [at, setAt] = useState(0);
  /** Enter was pressed before the list had caught up with the typing. */
  const isAwaited = useRef(false);
  const matches = (words !== undefined && result?.matches) || [];

  const type = (text: string | undefined) => {
    isAwaited.current = false;
    setWords(text);
    setAt(0);
    if (text === undefined) setResult(undefined);
  };
  const choose = (match: SearchMatch | undefined) => {
    if (!match) return;
    type(undefined);
    onChoose(match);
  };

  useEffect(() => {
    if (words === undefined || !sources) return;
    let isWanted = true;
    graphWorker.call('search', sources, { words, namesOnly }).then(
      (found) => isWanted && setResult({ ...found, words, summary: summaryOf(found) }),
      (error) =>
        isWanted && setResult({ matches: [], total: 0, words, summary: `The search failed: ${reasonOf(error)}.` }),
    );
    return () => {
      isWanted = false;
    };
  }, [sources, words, namesOnly]);

  useEffect(() => {
    if (isAwaited.current && result?.words === words) choose(matches[0]);
  });

  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.nativeEvent.isComposing) return;
    if (step && words === undefined) type('');
    else if (step) {
      const next = (at + step + matches.length) % matches.length || 0;
      setAt(next);
      document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: 'nearest' });
    } else if (words === undefined) return;
    else if (event.key === 'Escape') type(undefined);
    else if (event.key !== 'Enter') return;
    else if (result?.words === words) choose(matches[at]);
    else isAwaited.current = true;
    event.preventDefault();
  };

  return (
    <div className="finder">
      <input
        ref={ref}
        type="text"
        className="control"
        role="combobox"
        aria-label={label}
        aria-autocomplete="list"
        aria-expanded={matches.length > 0}
        aria-controls={id}
        aria-activedescendant={matches[at] && `${id}-${at}`}
        placeholder={`${label}…`}
        spellCheck={false}
        value={words ?? chosen}
        onChange={({ target }) => type(target.value)}
        onFocus={({ target }) => target.select()}
        onClick={() => words === undefined && type('')}
        onBlur={() => type(undefined)}
        onKeyDown={onKeyDown}
      />
      <div className="finder-list" hidden={words === undefined}>
        <div
          id={id}
          role="listbox"
          aria-label={label}
          hidden={matches.length === 0}
          onMouseDown={(event) => event.preventDefault()}
        >
          {matches.map((match, index) => (
            // biome-ignore lint/a11y/useKeyWithClickEvents: the keyboard stays in the field
            <div
              key={match.id}
              id={`${id}-${index}`}
              role="option"
              tabIndex={-1}
              aria-selected={index === at}
              onClick={() => choose(match)}
            >
              <span className="soft">{NODE_KIND_WORDS[match.kind]}</span> <span>{match.label}</span>{' '}
              {match.place && <span className="soft">{`${match.place.file ?? 'line'} ${match.place.line}`}</span>}
            </div>
          ))}
        </div>
        <p role="status">{words !== undefined && (result?.summary ?? 'Looking…')}</p>
      </div>
    </div>
  );
}
