import { useMemo } from 'react';
import { ticked } from '../../../src/util/wording.ts';
import { LinkButton } from '../../kit/controls/Button.tsx';
import { Paragraph } from '../../kit/controls/Message.tsx';
import { Note } from '../../kit/controls/Note.tsx';
import { optionsAskedFor, READING_OPTIONS, ReadingSelect } from '../../kit/files/ReadingChoices.tsx';
import { withoutFlags } from '../../kit/files/without-flags.ts';
import { chooseReading, useCases } from '../../state/cases/store.ts';
import type { ReadFile } from '../../state/cases/suite.ts';
import { showFile } from '../../state/navigation.ts';
import { fileAt, hasText } from '../../state/project/store.ts';

const namingFile = (error: string, path: string): string =>
  error.startsWith(path) ? ticked(path) + error.slice(path.length) : `${ticked(path)}: ${error}`;

/** The notes about a whole file of cases: its error, the ambiguous ways to read it, and how it was read. */
export function FileNotes({ file: { path, error, notes, cases } }: { file: ReadFile }) {
  const options = useCases(({ reading }) => reading.get(path)) ?? {};
  const open = useMemo(() => optionsAskedFor(cases.flatMap(({ problems }) => problems)), [cases]);
  // A choice stays in sight once it is made, so that a wrong one can be seen and changed.
  const asked = READING_OPTIONS.filter((by) => open.includes(by) || options[by]);
  const opened = fileAt(path);
  return (
    <>
      {error && (
        <Note tone="bad" text={withoutFlags(namingFile(error, path))}>
          {' '}
          {opened && hasText(opened) && <LinkButton label="Show the file" onClick={() => showFile(path)} />}
        </Note>
      )}
      {asked.length > 0 && (
        <Note tone={open.length > 0 ? 'open' : 'known'}>
          <div className="reading-choices row wraps">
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
        <Paragraph className="file-remarks soft small" text={`${ticked(path)}: ${notes.join('; ')}.`} />
      )}
    </>
  );
}
