import { ArrowUp, FileCode, Folder } from 'lucide-react';
import { useCallback, useEffect, useRef, useState } from 'react';
import type { FolderListing } from '../../../main/protocol/api.ts';
import { call } from '../../kit/backend/call.ts';
import { Button, IconButton } from '../../kit/controls/Button.tsx';
import { Dialog } from '../../kit/controls/Dialog.tsx';
import { Form } from '../../kit/controls/Form.tsx';
import { TextInput } from '../../kit/controls/inputs.tsx';
import { Note } from '../../kit/controls/Note.tsx';
import { Paged } from '../../kit/controls/Paged.tsx';
import { useAttempt } from '../../kit/controls/use-attempt.ts';
import { showDialog } from '../../state/dialog.ts';
import { openLocation } from './open-project.ts';

/** A browser's own file dialog never tells a page where a folder is, so the studio draws one. */
export function OpenDialog() {
  const [listing, setListing] = useState<FolderListing>();
  /** What was typed over the listing's own location. */
  const [typed, setTyped] = useState<string>();
  const { busy, refusal, attempt } = useAttempt();
  const latest = useRef(0);
  const location = (typed ?? listing?.location ?? '').trim();
  const isFile = location.endsWith('.rules');

  const browse = useCallback(
    (folder?: string) => {
      const request = ++latest.current;
      attempt(async () => {
        const found = await call('browse', { location: folder });
        if (request !== latest.current) return;
        setListing(found);
        if (folder !== undefined) setTyped(undefined);
      });
    },
    [attempt],
  );
  useEffect(() => browse(), [browse]);

  const open = (chosen: string) => attempt(() => openLocation(chosen));
  const cancel = () => showDialog(undefined);
  return (
    <Dialog title="Open a project" isSearch onCancel={cancel}>
      <Form className="location row" onSubmit={() => (isFile ? open(location) : location && browse(location))}>
        <IconButton
          icon={ArrowUp}
          label="Up one folder"
          disabled={!listing?.parent}
          onClick={() => browse(listing?.parent ?? undefined)}
        />
        <TextInput
          aria-label="Location"
          data-first
          spellCheck={false}
          value={typed ?? listing?.location ?? ''}
          onChange={setTyped}
        />
      </Form>
      <ul key={listing?.location} className="listing framed" aria-label="Folders and rules files">
        {listing?.entries.length === 0 && <li className="row soft">No folders or rules files here.</li>}
        <Paged items={listing?.entries ?? []} first={300}>
          {({ name, kind, location: inner }) => (
            <li key={inner}>
              <button
                type="button"
                className="row hoverable"
                onClick={() => (kind === 'folder' ? browse(inner) : open(inner))}
              >
                {kind === 'folder' ? <Folder /> : <FileCode />}
                {name}
              </button>
            </li>
          )}
        </Paged>
      </ul>
      {refusal ? (
        <Note tone="bad" text={refusal} />
      ) : (
        <p className="soft">Go to the folder that holds your rules, or pick a single rules file.</p>
      )}
      <footer>
        <Button label="Cancel" onClick={cancel} />
        <Button
          primary
          label={isFile ? 'Open this file' : 'Open this folder'}
          disabled={busy || !location}
          onClick={() => open(location)}
        />
      </footer>
    </Dialog>
  );
}
