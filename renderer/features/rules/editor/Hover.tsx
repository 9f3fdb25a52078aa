import { useEffect, useLayoutEffect, useState } from 'react';
import { createPortal } from 'react-dom';
import type { Description } from '../../../../src/language/editing/description.ts';
import { counted, fewOf } from '../../../../src/util/wording.ts';
import { LinkButton } from '../../../kit/controls/Button.tsx';
import { monaco } from '../../../kit/editor/monaco.ts';
import type { CodeEditor } from '../../../state/editor/active-editor.ts';
import { showQuote } from '../../../state/navigation.ts';
import { useReasoning } from '../../../state/reasoning/store.ts';
import { withToday } from '../../../state/try/entries.ts';
import { useTry } from '../../../state/try/store.ts';
import { currentValue } from './current-value.ts';
import { type Hovered, trackHover } from './track-pointer.ts';

const MOST_QUOTES = 3;
const { ABOVE, BELOW } = monaco.editor.ContentWidgetPositionPreference;

function Card({ description }: { description: Description }) {
  const { label, declaration, about, sources } = description;
  const { answer, working } = useReasoning();
  const { entries, currentDate } = useTry();
  const value = currentValue(description, answer, withToday(entries, currentDate));
  const quotes = fewOf(sources, MOST_QUOTES);
  const hidden = sources.length - quotes.length;
  return (
    <div className="hover-card" role="tooltip">
      {label && <strong>{label}</strong>}
      <pre>{declaration}</pre>
      {about && <p>{about}</p>}
      {value && (
        <p className="follows-edits" aria-busy={working}>
          <span className="soft">In Try:</span> <strong>{value}</strong>
        </p>
      )}
      {quotes.map((source) => (
        <blockquote key={source.file + source.quote}>
          “{source.quote}” <LinkButton label={source.file} onClick={() => showQuote(source, source.place)} />
        </blockquote>
      ))}
      {hidden > 0 && <p className="soft">and {counted(hidden, 'more quote')}</p>}
    </div>
  );
}

/** Drawn here rather than by Monaco, whose hover takes only Markdown: labels and quotes must never be markup. */
export function Hover({ editor }: { editor: CodeEditor }) {
  const [container] = useState(() => document.createElement('div'));
  const [hovered, setHovered] = useState<Hovered>();
  useEffect(() => trackHover(editor, container, setHovered), [editor, container]);
  useLayoutEffect(() => {
    if (!hovered) return;
    const widget: monaco.editor.IContentWidget = {
      allowEditorOverflow: true,
      getId: () => 'hornbook.hover',
      getDomNode: () => container,
      getPosition: () => ({ position: hovered.range.getStartPosition(), preference: [BELOW, ABOVE] }),
    };
    editor.addContentWidget(widget);
    return () => editor.removeContentWidget(widget);
  }, [editor, container, hovered]);
  // A screen reader announces only changes to a live region that already exists, so the card's text is copied to one.
  const [spoken, setSpoken] = useState('');
  useEffect(
    () =>
      setSpoken(
        hovered ? Array.from(container.firstChild?.childNodes ?? [], (part) => part.textContent).join('. ') : '',
      ),
    [container, hovered],
  );
  return (
    <>
      {hovered && createPortal(<Card description={hovered.description} />, container)}
      <span className="spoken" aria-live="polite">
        {spoken}
      </span>
    </>
  );
}
