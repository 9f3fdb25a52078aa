import { BadgeCheck, Check, Pencil, X } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { ReviewEntry } from '../../../src/draft/review/review.ts';
import { clausesInWords } from '../../../src/draft/review/summary.ts';
import type { RewordedPart } from '../../../src/draft/review/word-diff.ts';
import { literalPattern } from '../../../src/kb/text.ts';
import { Message } from '../../kit/controls/Message.tsx';
import { Note } from '../../kit/controls/Note.tsx';
import { Status } from '../../kit/controls/Status.tsx';
import { showPlace } from '../../state/navigation.ts';
import { acceptEntry } from './accept.ts';
import { confirmStillRight, editEntry, isOpen, reconsiderEntry, rejectEntry, reportFailure } from './decisions.ts';
import { selectEntry } from './selection.ts';
import { typeOver, useDraft } from './store.ts';

/** A label may hold commas and verbs of its own, which would blur where it ends. */
function withLabelsSetOff(sentence: string, labels: readonly string[]): ReactNode[] {
  const longestFirst = labels.toSorted((a, b) => b.length - a.length).map(literalPattern);
  const parts =
    labels.length > 0
      ? sentence.split(new RegExp(`(?<!\\p{L})(${longestFirst.join('|')})(?!\\p{L})`, 'u'))
      : [sentence];
  return [...parts.entries()].map(([at, part]) => (at % 2 ? <var key={at}>{part}</var> : part));
}

const TAGS = { kept: 'span', removed: 'del', added: 'ins' } as const;

function Change({ pieces }: { pieces: RewordedPart[] }) {
  return (
    <p className="policy-change">
      {[...pieces.entries()].map(([at, { is, words }]) => {
        const Tag = TAGS[is];
        return <Tag key={at}>{words}</Tag>;
      })}
    </p>
  );
}

function Editing({ entry, text }: { entry: ReviewEntry; text: string }) {
  const onDone = () => typeOver(entry, undefined);
  return (
    <form
      className="dialog-form"
      onSubmit={(event) => {
        event.preventDefault();
        // Keeping the text of one that is in doubt says that a person has checked it.
        if (text === entry.text && entry.problems.length === 0) onDone();
        else reportFailure(editEntry(entry, text).then(onDone));
      }}
    >
      <textarea
        // biome-ignore lint/a11y/noAutofocus: it opens on the user's own click
        autoFocus
        className="control code"
        aria-label={`Text of ${entry.title}`}
        spellCheck={false}
        value={text}
        onChange={(event) => typeOver(entry, event.target.value)}
      />
      <footer>
        <button type="submit" className="button primary">
          Keep and check
        </button>
        <button type="button" className="button" onClick={onDone}>
          Cancel
        </button>
      </footer>
    </form>
  );
}

function Actions({ entry, onEdit }: { entry: ReviewEntry; onEdit(): void }) {
  const { state, place, failing, removes, change } = entry;
  if (state === 'rejected') {
    return (
      <button type="button" className="button" onClick={() => reportFailure(reconsiderEntry(entry))}>
        Reconsider
      </button>
    );
  }
  return (
    <>
      {change && (
        <button type="button" className="button" onClick={() => reportFailure(confirmStillRight(entry))}>
          <BadgeCheck />
          Still right
        </button>
      )}
      {isOpen(entry) && (
        <button
          type="button"
          className="button"
          disabled={failing}
          title={failing ? 'Mend it first' : undefined}
          onClick={() => reportFailure(acceptEntry(entry))}
        >
          <Check />
          {removes ? 'Take it out' : 'Accept'}
        </button>
      )}
      {!removes && (
        <button type="button" className="button" onClick={() => (place ? showPlace(place) : onEdit())}>
          <Pencil />
          Edit
        </button>
      )}
      <button type="button" className="button" onClick={() => reportFailure(rejectEntry(entry))}>
        <X />
        {removes ? 'Keep it' : state === 'accepted' ? 'Take out' : 'Reject'}
      </button>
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
      className="card"
      aria-label={title}
      aria-current={isSelected}
      data-state={state}
      onClick={() => selectEntry(entry)}
    >
      <header>
        <h3>
          <button type="button">{title}</button>
        </h3>
        {clauses.length > 0 && <span className="soft">{clausesInWords(clauses)}</span>}
        {edited && <span className="soft">edited by you</span>}
        <span className="card-status">
          {failing && isLive && <Status name="entry-failing" />}
          {(!failing || state !== 'proposed') && <Status name={`entry-${state}`} />}
        </span>
      </header>
      {removes && <p>The model proposes to take this out of the project.</p>}
      {readBack.length > 0 && (
        <ul className="read-back">
          {[...readBack.entries()].map(([at, sentence]) => (
            <li key={at}>{withLabelsSetOff(sentence, entry.labels)}</li>
          ))}
        </ul>
      )}
      {isLive &&
        [...problems.entries()].map(([at, { severity, message, help, line }]) => (
          <Note key={at} tone={severity === 'error' ? 'bad' : 'open'} quiet>
            <Message text={line && line > 1 ? `Line ${line}: ${message}` : message} />
            {help && (
              <span className="problem-help">
                <Message text={help} />
              </span>
            )}
          </Note>
        ))}
      {isLive && !!entry.change?.length && <Change pieces={entry.change} />}
      {[...quotes.entries()].map(([at, { quote, range }]) => range && <blockquote key={at}>“{quote}”</blockquote>)}
      {typed !== undefined ? (
        <Editing entry={entry} text={typed} />
      ) : (
        <>
          <details open={isLive && (readBack.length === 0 || replaces !== undefined)}>
            <summary>{replaces ? 'Rule text, and what it replaces' : 'Rule text'}</summary>
            <pre>{text}</pre>
            {replaces && (
              <>
                <p className="soft">Now in the project:</p>
                <pre className="soft">{replaces}</pre>
              </>
            )}
          </details>
          <footer>
            <Actions entry={entry} onEdit={() => typeOver(entry, text)} />
          </footer>
        </>
      )}
    </li>
  );
});
