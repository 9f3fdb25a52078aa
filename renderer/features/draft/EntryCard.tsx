import { BadgeCheck, Check, Pencil, X } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { ReviewEntry } from '../../../src/draft/review/review.ts';
import { clausesInWords } from '../../../src/draft/review/summary.ts';
import { literalPattern } from '../../../src/kb/text.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { Form } from '../../kit/controls/Form.tsx';
import { TextArea } from '../../kit/controls/inputs.tsx';
import { Message } from '../../kit/controls/Message.tsx';
import { Note } from '../../kit/controls/Note.tsx';
import { Status } from '../../kit/controls/Status.tsx';
import { MarkedWords } from '../../kit/results/MarkedWords.tsx';
import { showPlace } from '../../state/navigation.ts';
import { acceptEntry } from './accept.ts';
import { confirmStillRight, editEntry, isOpen, reconsiderEntry, rejectEntry, reportFailure } from './decisions.ts';
import { selectEntry } from './selection.ts';
import { typeOver, useDraft } from './store.ts';

/** Highlights the labels in a sentence. A label may contain commas and verbs, so its end is otherwise unclear. */
function highlightLabels(sentence: string, labels: readonly string[]): ReactNode[] {
  if (labels.length === 0) return [sentence];
  const longestFirst = labels.toSorted((a, b) => b.length - a.length).map(literalPattern);
  const parts = sentence.split(new RegExp(`(?<!\\p{L})(${longestFirst.join('|')})(?!\\p{L})`, 'u'));
  return parts.map((part, at) => (at % 2 ? <var key={at}>{part}</var> : part));
}

function EntryEditor({ entry, text }: { entry: ReviewEntry; text: string }) {
  const setText = (typed: string) => typeOver(entry, typed);
  const close = () => typeOver(entry, undefined);
  function submit(): void {
    // Unchanged text is stored too if the entry has problems, to record that a person has checked it.
    if (text === entry.text && entry.problems.length === 0) close();
    else reportFailure(editEntry(entry, text).then(close));
  }
  const label = `Text of ${entry.title}`;
  return (
    <Form className="stack" onSubmit={submit}>
      <TextArea autoFocus className="code" aria-label={label} spellCheck={false} value={text} onChange={setText} />
      <footer className="row wraps">
        <Button type="submit" primary label="Keep and check" />
        <Button label="Cancel" onClick={close} />
      </footer>
    </Form>
  );
}

function EntryButtons({ entry }: { entry: ReviewEntry }) {
  const { state, text, place, failing, removes, change } = entry;
  const decide = (decision: (entry: ReviewEntry) => Promise<void>) => () => reportFailure(decision(entry));
  if (state === 'rejected') return <Button label="Reconsider" onClick={decide(reconsiderEntry)} />;
  const rejectLabel = removes ? 'Keep it' : state === 'accepted' ? 'Take out' : 'Reject';
  const edit = () => (place ? showPlace(place) : typeOver(entry, text));
  return (
    <>
      {change && <Button icon={BadgeCheck} label="Still right" onClick={decide(confirmStillRight)} />}
      {isOpen(entry) && (
        <Button
          icon={Check}
          disabled={failing}
          title={failing ? 'Mend it first' : undefined}
          onClick={decide(acceptEntry)}
        >
          {removes ? 'Take it out' : 'Accept'}
        </Button>
      )}
      {!removes && <Button icon={Pencil} label="Edit" onClick={edit} />}
      <Button icon={X} label={rejectLabel} onClick={decide(rejectEntry)} />
    </>
  );
}

export const EntryCard = memo(({ entry, isSelected }: { entry: ReviewEntry; isSelected: boolean }) => {
  const { state, title, text, readBack, problems, quotes, clauses, replaces, removes, failing, edited } = entry;
  const typed = useDraft(({ edits }) => edits[entry.id]);
  const isLive = state !== 'rejected';
  return (
    // biome-ignore lint/a11y: the title is the button for keyboards, and the words stay selectable
    <li
      className="card stack"
      aria-label={title}
      aria-current={isSelected}
      data-state={state}
      onClick={() => selectEntry(entry)}
    >
      <header className="row wraps">
        <h3>
          <button type="button">{title}</button>
        </h3>
        {clauses.length > 0 && <span className="soft">{clausesInWords(clauses)}</span>}
        {edited && <span className="soft">edited by you</span>}
        <span className="card-status row">
          {failing && isLive && <Status name="entry-failing" />}
          {(!failing || state !== 'proposed') && <Status name={`entry-${state}`} />}
        </span>
      </header>
      {removes && <p>The model proposes to take this out of the project.</p>}
      {readBack.length > 0 && (
        <ul className="read-back">
          {readBack.map((sentence, at) => (
            <li key={at}>{highlightLabels(sentence, entry.labels)}</li>
          ))}
        </ul>
      )}
      {isLive &&
        problems.map(({ severity, message, help, line }, at) => (
          <Note key={at} tone={severity === 'error' ? 'bad' : 'open'} quiet>
            <Message text={line && line > 1 ? `Line ${line}: ${message}` : message} />
            {help && (
              <span className="problem-help">
                <Message text={help} />
              </span>
            )}
          </Note>
        ))}
      {isLive && !!entry.change?.length && <MarkedWords className="policy-change" parts={entry.change} />}
      {quotes.map(({ quote, range }, at) => range && <blockquote key={at}>“{quote}”</blockquote>)}
      {typed !== undefined ? (
        <EntryEditor entry={entry} text={typed} />
      ) : (
        <>
          <details open={isLive && (readBack.length === 0 || replaces !== undefined)}>
            <summary className="soft small">{replaces ? 'Rule text, and what it replaces' : 'Rule text'}</summary>
            <pre>{text}</pre>
            {replaces && (
              <>
                <p className="soft">Now in the project:</p>
                <pre className="soft">{replaces}</pre>
              </>
            )}
          </details>
          <footer className="row wraps">
            <EntryButtons entry={entry} />
          </footer>
        </>
      )}
    </li>
  );
});
