import { type KeyboardEvent, type MouseEvent, type Ref, useEffect, useId, useRef, useState } from 'react';
import type { Place } from '../../../src/kb/model.ts';
import { messageOf } from '../../../src/util/catching.ts';
import { TextInput } from '../../kit/controls/inputs.tsx';
import { graphWorker } from './graph-client.ts';
import { NODE_KIND_WORDS } from './model/rule-graph.ts';
import type { GraphSearchResult, SearchMatch } from './model/search.ts';
import { useGraph } from './store.ts';

interface Props {
  label: string;
  /** Shown while nothing is being typed. */
  chosen?: string | undefined;
  namesOnly?: boolean;
  ref?: Ref<HTMLInputElement>;
  onChoose(match: SearchMatch): void;
}

const placeInWords = ({ file, line }: Place): string => `${file ?? 'line'} ${line}`;
const keepFocusInField = (event: MouseEvent) => event.preventDefault();

function summaryOf({ matches, total }: GraphSearchResult): string {
  if (total > matches.length) return `The first ${matches.length} of ${total}. Type more to narrow them.`;
  return total === 0 ? 'Nothing has these words.' : `${total} found`;
}

/** A search field with a list of the matching nodes. The worker searches the whole graph, closed groups too. */
export function NodeSearch({ label, chosen = '', namesOnly = false, ref, onChoose }: Props) {
  const id = useId();
  const texts = useGraph((state) => state.texts);
  /** Undefined while the list is closed. */
  const [words, setWords] = useState<string>();
  const [result, setResult] = useState<{ matches: SearchMatch[]; words: string; summary: string }>();
  const [selected, setSelected] = useState(0);
  /** True if Enter was pressed before the results for the typed words had arrived. */
  const isEnterPending = useRef(false);
  const matches = (words !== undefined && result?.matches) || [];

  const search = (text: string | undefined) => {
    isEnterPending.current = false;
    setWords(text);
    setSelected(0);
    if (text === undefined) setResult(undefined);
  };
  const choose = (match: SearchMatch | undefined) => {
    if (!match) return;
    search(undefined);
    onChoose(match);
  };

  useEffect(() => {
    if (words === undefined || !texts) return;
    let isLatest = true;
    graphWorker
      .call('search', texts, { words, namesOnly })
      .then((found) => ({ matches: found.matches, summary: summaryOf(found) }))
      .catch((error) => ({ matches: [], summary: `The search failed: ${messageOf(error)}.` }))
      .then((found) => isLatest && setResult({ ...found, words }));
    return () => {
      isLatest = false;
    };
  }, [texts, words, namesOnly]);

  useEffect(() => {
    if (isEnterPending.current && result?.words === words) choose(matches[0]);
  });

  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.nativeEvent.isComposing) return;
    if (step && words === undefined) search('');
    else if (step) {
      const next = (selected + step + matches.length) % matches.length || 0;
      setSelected(next);
      document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: 'nearest' });
    } else if (words === undefined) return;
    else if (event.key === 'Escape') search(undefined);
    else if (event.key !== 'Enter') return;
    else if (result?.words === words) choose(matches[selected]);
    else isEnterPending.current = true;
    event.preventDefault();
  };

  return (
    <div className="node-search">
      <TextInput
        ref={ref}
        role="combobox"
        aria-label={label}
        aria-autocomplete="list"
        aria-expanded={matches.length > 0}
        aria-controls={id}
        aria-activedescendant={matches[selected] && `${id}-${selected}`}
        placeholder={`${label}…`}
        spellCheck={false}
        value={words ?? chosen}
        onFocus={({ target }) => target.select()}
        onClick={() => words === undefined && search('')}
        onBlur={() => search(undefined)}
        onKeyDown={onKeyDown}
        onChange={search}
      />
      <div className="node-search-list" hidden={words === undefined}>
        <div id={id} role="listbox" aria-label={label} hidden={matches.length === 0} onMouseDown={keepFocusInField}>
          {matches.map((match, index) => (
            // biome-ignore lint/a11y/useKeyWithClickEvents: the keyboard stays in the field
            <div
              key={match.id}
              id={`${id}-${index}`}
              role="option"
              tabIndex={-1}
              aria-selected={index === selected}
              onClick={() => choose(match)}
            >
              <span className="soft truncated">{NODE_KIND_WORDS[match.kind]}</span>{' '}
              <span className="truncated">{match.label}</span>{' '}
              {match.place && <span className="soft truncated">{placeInWords(match.place)}</span>}
            </div>
          ))}
        </div>
        <p role="status" className="soft small">
          {words !== undefined && (result?.summary ?? 'Looking…')}
        </p>
      </div>
    </div>
  );
}
