import { Download, Plus, Trash2 } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { Replies } from '../../../main/protocol/api.ts';
import { asJsonLines, type ConsultationSummary } from '../../../src/consult/history.ts';
import { messageOf } from '../../../src/util/catching.ts';
import { counted, ticked } from '../../../src/util/wording.ts';
import { call } from '../../kit/backend/call.ts';
import { Button, IconButton } from '../../kit/controls/Button.tsx';
import { choose } from '../../kit/controls/choices.tsx';
import { TextInput } from '../../kit/controls/inputs.tsx';
import { Note } from '../../kit/controls/Note.tsx';
import { attempt, notify } from '../../kit/controls/notices.tsx';
import { Paged } from '../../kit/controls/Paged.tsx';
import { saveExport } from '../../state/download.ts';
import { useNavigation } from '../../state/navigation.ts';
import { projectId } from '../../state/project/store.ts';
import { switchConsultation } from './steps.ts';
import { useConsult } from './store.ts';

async function remove({ id, title }: ConsultationSummary): Promise<void> {
  const isConfirmed = await choose({
    title: 'Delete this consultation?',
    message: `“${title}” will be gone for good, with its facts and documents.`,
    options: [{ value: 'delete', label: 'Delete', style: 'danger' }],
  });
  if (!isConfirmed) return;
  // Switch away first, or a running step would save the consultation again.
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

const DATE_FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

function PastItem({ summary }: { summary: ConsultationSummary }) {
  const { id, title, result, at } = summary;
  const isCurrent = useConsult(({ saved }) => saved?.id === id);
  const onDelete = () => attempt(() => remove(summary));
  return (
    <li aria-current={isCurrent}>
      <button type="button" className="stack" title={result} onClick={() => attempt(() => open(id))}>
        <span className="truncated">{title}</span>
        <span className="truncated soft">{result}</span>
        {Date.parse(at) > 0 && <time className="truncated soft">{DATE_FORMAT.format(Date.parse(at))}</time>}
      </button>
      <IconButton icon={Trash2} label={`Delete “${title}”`} title="Delete" onClick={onDelete} />
    </li>
  );
}

export function PastConsultations() {
  const [words, setWords] = useState('');
  const [{ found, faults }, setListed] = useState<Replies['listConsultations']>({ found: [], faults: [] });
  const changes = useConsult((state) => state.changes);
  const isVisible = useNavigation(({ view }) => view === 'consult');
  useEffect(() => {
    if (!isVisible) return;
    let isLatest = true;
    call('listConsultations', { project: projectId(), words })
      .catch((error) => ({ found: [], faults: [messageOf(error)] }))
      .then((listed) => isLatest && setListed(listed));
    return () => {
      isLatest = false;
    };
  }, [words, changes, isVisible]);

  return (
    <nav className="consult-past column" aria-label="Past consultations">
      <Button icon={Plus} label="New consultation" onClick={() => switchConsultation()} />
      <TextInput
        type="search"
        aria-label="Search past consultations"
        placeholder="Search past ones"
        value={words}
        onChange={setWords}
      />
      <ul>
        <Paged items={found} first={50}>
          {(each) => <PastItem key={each.id} summary={each} />}
        </Paged>
        {found.length === 0 && (
          <li className="soft">
            {words ? 'None holds those words.' : 'They are kept in the project, and out of git.'}
          </li>
        )}
      </ul>
      {faults.length > 0 && <Note tone="open">{faults.slice(0, 3).join(' ')}</Note>}
      {found.length > 0 && (
        <Button icon={Download} onClick={() => attempt(() => exportAll(words))}>
          Export {counted(found.length, 'consultation')}
        </Button>
      )}
    </nav>
  );
}
