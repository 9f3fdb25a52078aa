import { ArrowRight, FileCode, FilePenLine, Folder, FolderOpen, Import, Plus, X } from 'lucide-react';
import type { RecentProject, StartupState } from '../../../main/protocol/api.ts';
import { Button, IconButton } from '../../kit/controls/Button.tsx';
import { showDialog } from '../../state/dialog.ts';
import { chooseProject, forgetRecent, openRecent, openSample } from './open-project.ts';
import './welcome.css';

function Recent({ project: { id, name, location, missing } }: { project: RecentProject }) {
  return (
    <li>
      <button type="button" className="recent row hoverable" title={location} onClick={() => openRecent(id)}>
        <Folder />
        <strong>{name}</strong>
        {missing && (
          <span className="status" data-tone="open">
            Not found
          </span>
        )}
        <span className="soft truncated">{location}</span>
      </button>
      <IconButton
        icon={X}
        label={`Remove ${name} from this list`}
        title="Remove from this list"
        onClick={() => forgetRecent(id)}
      />
    </li>
  );
}

export function Welcome({ start: { host, samples, recent } }: { start: Omit<StartupState, 'project'> }) {
  return (
    <main className="welcome">
      <div className="welcome-intro">
        <h1>Turn policy into rules you can read and test</h1>
        <p>
          Write the rules or have them drafted, check each against its words in the policy, and see the reason for every
          answer.
        </p>
        <div className="welcome-actions row">
          <Button
            primary
            icon={FilePenLine}
            label="Start from a policy"
            onClick={() => showDialog('new-from-policy')}
          />
          <Button icon={Plus} label="New project" onClick={() => showDialog('new')} />
          <Button
            icon={FolderOpen}
            label={host === 'desktop' ? 'Open a folder…' : 'Open…'}
            onClick={() => chooseProject('folder')}
          />
          {host === 'desktop' && (
            <Button icon={FileCode} label="Open a rules file…" onClick={() => chooseProject('file')} />
          )}
          <Button icon={Import} label="Import…" onClick={() => showDialog('import')} />
        </div>
      </div>
      <section aria-labelledby="samples">
        <h2 id="samples">Start from a sample</h2>
        <ul className="samples">
          {samples.map(({ id, title, about }) => (
            <li key={id}>
              <button type="button" onClick={() => openSample(id)}>
                <strong>{title}</strong>
                <ArrowRight />
                <span className="soft">{about}</span>
              </button>
            </li>
          ))}
        </ul>
      </section>
      <section aria-labelledby="recent">
        <h2 id="recent">Recent projects</h2>
        {recent.length === 0 && <p className="soft">Projects that you open will be listed here.</p>}
        <ul className="recents">
          {recent.map((project) => (
            <Recent key={project.id} project={project} />
          ))}
        </ul>
      </section>
    </main>
  );
}
