import { useEffect, useRef, useState } from 'react';
import type { OutlineEntry } from '../../../../src/language/editing/outline.ts';
import { messageOf } from '../../../../src/util/catching.ts';
import { LinkButton } from '../../../kit/controls/Button.tsx';
import { focusEditor } from '../../../state/editor/active-editor.ts';
import { textSizeOf } from '../../../state/editor/text-size.ts';
import { showFile, useNavigation } from '../../../state/navigation.ts';
import { fileAt, useProject } from '../../../state/project/store.ts';
import { settledReasoning } from '../../../state/reasoning/store.ts';
import { openDialog } from '../forms/store.ts';
import { rulesWorker } from '../workers/rules-client.ts';
import { PlacePicker } from './PlacePicker.tsx';
import { useCodeNavigation } from './store.ts';

/** The outline is rebuilt after a pause in the typing. In a long file it waits until the rules and cases have run. */
const PAUSE_MS = { usual: 300, long: 3000 };
const NONE: OutlineEntry[] = [];

const KINDS: Partial<Record<OutlineEntry['kind'], string>> = { heading: 'name', short: 'rule', 'first match': 'group' };
const kindOf = ({ kind }: OutlineEntry): string => KINDS[kind] ?? kind;
const wordsOf = (entry: OutlineEntry): string => `${kindOf(entry)} ${entry.name} ${entry.title ?? ''}`;

const renderEntry = (entry: OutlineEntry) => (
  <>
    <span className="outline-name" style={{ paddingLeft: 12 * (entry.depth ?? 0) }} title={entry.title ?? entry.name}>
      {entry.name}
    </span>{' '}
    <span className="outline-kind soft">{kindOf(entry)}</span>
  </>
);

function useOutline(path: string | undefined) {
  const [outline, setOutline] = useState<{ path: string; entries?: OutlineEntry[]; failure?: string }>();
  const isShown = useNavigation(({ view }) => view === 'rules');
  useEffect(() => {
    if (!path || !isShown) return;
    let text = fileAt(path)?.text;
    let pause: ReturnType<typeof setTimeout> | undefined;
    const read = () =>
      rulesWorker.call('outlineOf', { path, text: text ?? '' }).then(
        (entries) => setOutline({ path, entries }),
        (error) => setOutline({ path, failure: messageOf(error) }),
      );
    void (textSizeOf(fileAt(path)).isLong ? settledReasoning().then(read) : read());
    const stop = useProject.subscribe(() => {
      if (fileAt(path)?.text === text) return;
      text = fileAt(path)?.text;
      clearTimeout(pause);
      pause = setTimeout(read, textSizeOf(fileAt(path)).isLong ? PAUSE_MS.long : PAUSE_MS.usual);
    });
    return () => {
      stop();
      clearTimeout(pause);
    };
  }, [path, isShown]);
  return outline?.path === path ? outline : undefined;
}

export function Outline() {
  const file = useNavigation((state) => state.file);
  const path = useProject(({ files }) => files.find((each) => each.path === file && each.kind === 'rules')?.path);
  const { entries, failure } = useOutline(path) ?? {};
  const field = useRef<HTMLInputElement>(null);
  const isWanted = useCodeNavigation((state) => state.wantsOutline);
  useEffect(() => {
    if (!isWanted) return;
    useCodeNavigation.setState({ wantsOutline: false });
    field.current?.focus();
    field.current?.select();
  }, [isWanted]);

  return (
    <section className="outline column" aria-label="Outline">
      <h2 className="soft small">Outline</h2>
      {!path && <p className="soft">Open a rules file to see what is in it.</p>}
      {failure && <p className="soft">{failure}</p>}
      {entries?.length === 0 && (
        <p className="soft">
          Nothing is in this file yet. <LinkButton label="Add an input" onClick={() => openDialog({ kind: 'input' })} />
        </p>
      )}
      {path && entries?.length !== 0 && (
        <PlacePicker
          key={path}
          ref={field}
          name="Statements"
          searchLabel="Search the outline"
          places={entries ?? NONE}
          wordsOf={wordsOf}
          render={renderEntry}
          onPick={({ line, column }) => showFile(path, { line, column })}
          onEscape={focusEditor}
        />
      )}
    </section>
  );
}
