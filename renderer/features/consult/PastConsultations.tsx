import { Download, Plus, Trash2 } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { Replies } from '../../../main/protocol/api.ts';
import { asJsonLines, type ConsultationSummary } from '../../../src/consult/history.ts';
import { counted, ticked } from '../../../src/util/wording.ts';
import { call } from '../../kit/backend/call.ts';
import { choose } from '../../kit/controls/choices.tsx';
import { Note } from '../../kit/controls/Note.tsx';
import { attempt, notify, reasonOf } from '../../kit/controls/notices.tsx';
import { Paged } from '../../kit/controls/Paged.tsx';
import { saveExport } from '../../state/download.ts';
import { useNavigation } from '../../state/navigation.ts';
import { projectId } from '../../state/project/store.ts';
import { switchConsultation } from './steps.ts';
import { useConsult } from './store.ts';

async function remove({ id, title }: ConsultationSummary): Promise<void> {
  const isSure = await choose({
    title: 'Delete this consultation?',
    message: `“${title}” will be gone for good, with its facts and documents.`,
    options: [{ value: 'delete', label: 'Delete', style: 'danger' }],
  });
  if (!isSure) return;
  // Left first, or a step in hand would write it again.
  if (useConsult.getState().saved?.id === id) await switchConsultation();
  await call('deleteConsultation', { project: projectId(), id });
  useConsult.setState(({ changes }) => ({ changes: changes + 1 }));
}

async function exportAll(words: string): Promise<void> {
  const found = await call('readConsultations', { project: projectId(), words });
  const place = await saveExport('consultations.jsonl', new Blob([asJsonLines(found)]));
  if (place) notify('export', 'good', `Exported ${counted(found.length, 'consultation')} to ${ticked(place)}.`);
}

const open = async (id: string) => switchConsultation(await call('readConsultation', { project: projectId(), id }));

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function PastConsultations() {
  const [words, setWords] = useState('');
  const [{ found, faults }, setListed] = useState<Replies['listConsultations']>({ found: [], faults: [] });
  const changes = useConsult((state) => state.changes);
  const current = useConsult(({ saved }) => saved?.id);
  const isInFront = useNavigation(({ view }) => view === 'consult');
  useEffect(() => {
    if (!isInFront) return;
    let isWanted = true;
    call('listConsultations', { project: projectId(), words })
      .catch((error) => ({ found: [], faults: [reasonOf(error)] }))
      .then((listed) => isWanted && setListed(listed));
    return () => {
      isWanted = false;
    };
  }, [words, changes, isInFront]);

  return (
    <nav className="consult-past" aria-label="Past consultations">
      <button type="button" className="button" onClick={() => switchConsultation()}>
        <Plus />
        New consultation
      </button>
      <input
        type="search"
        className="control"
        aria-label="Search past consultations"
        placeholder="Search past ones"
        value={words}
        onChange={({ target }) => setWords(target.value)}
      />
      <ul>
        <Paged items={found} first={50}>
          {(each) => (
            <li key={each.id} aria-current={each.id === current}>
              <button
                type="button"
                className="consult-recalled"
                title={each.result}
                onClick={() => attempt(() => open(each.id))}
              >
                <span>{each.title}</span>
                <span className="soft">{each.result}</span>
                {Date.parse(each.at) > 0 && <time className="soft">{WHEN.format(Date.parse(each.at))}</time>}
              </button>
              <button
                type="button"
                className="icon-button"
                aria-label={`Delete “${each.title}”`}
                title="Delete"
                onClick={() => attempt(() => remove(each))}
              >
                <Trash2 />
              </button>
            </li>
          )}
        </Paged>
        {found.length === 0 && (
          <li className="soft">
            {words ? 'None holds those words.' : 'They are kept in the project, and out of git.'}
          </li>
        )}
      </ul>
      {faults.length > 0 && <Note tone="open">{faults.slice(0, 3).join(' ')}</Note>}
      {found.length > 0 && (
        <button type="button" className="button" onClick={() => attempt(() => exportAll(words))}>
          <Download />
          Export {counted(found.length, 'consultation')}
        </button>
      )}
    </nav>
  );
}
