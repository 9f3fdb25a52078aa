import { useMemo } from 'react';
import { ticked } from '../../../src/util/wording.ts';
import { Message } from '../../kit/controls/Message.tsx';
import { Note } from '../../kit/controls/Note.tsx';
import { optionsAskedFor, READING_OPTIONS, ReadingSelect } from '../../kit/files/ReadingChoices.tsx';
import { withoutFlags } from '../../kit/files/without-flags.ts';
import { chooseReading, useCases } from '../../state/cases/store.ts';
import type { ReadFile } from '../../state/cases/suite.ts';
import { showFile } from '../../state/navigation.ts';
import { fileAt, hasText } from '../../state/project/store.ts';

/** What must be known about a file as a whole: that it cannot be used, is ambiguous, or was read in some way. */
export function FileNotes({ file: { path, error, notes, cases } }: { file: ReadFile }) {
  const options = useCases(({ reading }) => reading.get(path)) ?? {};
  const open = useMemo(() => optionsAskedFor(cases.flatMap(({ problems }) => problems)), [cases]);
  // A choice stays in sight once it is made, so that a wrong one can be seen and changed.
  const asked = READING_OPTIONS.filter((by) => open.includes(by) || options[by]);
  const opened = fileAt(path);
  return (
    <>
      {error && (
        <Note tone="bad">
          <Message
            text={withoutFlags(
              error.startsWith(path) ? ticked(path) + error.slice(path.length) : `${ticked(path)}: ${error}`,
            )}
          />{' '}
          {opened && hasText(opened) && (
            <button type="button" className="link" onClick={() => showFile(path)}>
              Show the file
            </button>
          )}
        </Note>
      )}
      {asked.length > 0 && (
        <Note tone={open.length > 0 ? 'open' : 'known'}>
          <div className="settlers">
            <span>
              <code>{path}</code>{' '}
              {open.length > 0 ? 'can be read in two ways. How is it written?' : 'is read as you chose.'}
            </span>
            {asked.map((by) => (
              <ReadingSelect key={by} by={by} options={options} onChange={(to) => chooseReading(path, to)} />
            ))}
          </div>
        </Note>
      )}
      {notes.length > 0 && (
        <p className="file-remarks">
          <Message text={`${ticked(path)}: ${notes.join('; ')}.`} />
        </p>
      )}
    </>
  );
}
