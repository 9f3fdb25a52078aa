import { CheckCheck, CircleAlert, FileUp, MessagesSquare, Plus, Sparkles } from 'lucide-react';
import { useEffect } from 'react';
import { useShallow } from 'zustand/shallow';
import type { Draft } from '../../../src/draft/draft.ts';
import { draftPathOf } from '../../../src/draft/draft-path.ts';
import { faultsOf } from '../../../src/draft/prompts/requests.ts';
import type { Review } from '../../../src/draft/review/review.ts';
import { Dialog } from '../../kit/controls/Dialog.tsx';
import { Empty } from '../../kit/controls/Empty.tsx';
import { HistoryButtons } from '../../kit/controls/HistoryButtons.tsx';
import { Message } from '../../kit/controls/Message.tsx';
import { FileButton } from '../../kit/files/FileButton.tsx';
import { useProject } from '../../state/project/store.ts';
import { AddPolicy } from './AddPolicy.tsx';
import { acceptAll } from './accept.ts';
import { askModel } from './ask-model.ts';
import { ChatDialog } from './ChatDialog.tsx';
import { policyAmong } from './current-draft.ts';
import { draftHistory, isOpen, reportFailure } from './decisions.ts';
import './draft.css';
import { POLICY_FILES } from '../../kit/files/read-policy-file.ts';
import { DraftFooter, DraftNotes } from './DraftStatus.tsx';
import { PolicySide } from './PolicySide.tsx';
import { loadNewVersion } from './policies.ts';
import { RulesSide } from './RulesSide.tsx';
import { pickPolicy, useDraft } from './store.ts';
import { syncDraft } from './sync.ts';

function workOf({ waiting }: Draft, review: Review): { model: string | undefined; chat: string } {
  const chat = 'Use a chat window…';
  if (waiting.rules.length > 0) return { model: 'Draft with a model', chat };
  if (faultsOf(review).length > 0) return { model: 'Repair with a model', chat: 'Repair in a chat window…' };
  return { model: waiting.cases.length > 0 && review.kb?.variables.length ? 'Ask for example cases' : undefined, chat };
}

function Work({ draft, review }: { draft: Draft; review: Review }) {
  const isRunning = useDraft((state) => state.running !== undefined);
  const working = useDraft((state) => state.working);
  const { model, chat } = workOf(draft, review);
  const hasOpen = review.entries.some(isOpen);
  return (
    <div className="toolbar-end">
      <HistoryButtons history={draftHistory} />
      <button
        type="button"
        className="button"
        disabled={isRunning}
        onClick={() => useDraft.setState({ dialog: 'chat' })}
      >
        <MessagesSquare />
        {chat}
      </button>
      <button
        type="button"
        className={hasOpen ? 'button' : 'button primary'}
        disabled={isRunning || !model}
        onClick={askModel}
      >
        <Sparkles />
        {model ?? 'Draft with a model'}
      </button>
      <button
        type="button"
        className={hasOpen ? 'button primary' : 'button'}
        disabled={!hasOpen || working || isRunning}
        onClick={() => reportFailure(acceptAll())}
      >
        <CheckCheck />
        Accept all
      </button>
    </div>
  );
}

export function DraftView() {
  useEffect(syncDraft, []);
  const { picked, shown, fault, dialog } = useDraft(
    useShallow(({ policy, shown, fault, dialog }) => ({ picked: policy, shown, fault, dialog })),
  );
  const policy = useProject(({ files }) => policyAmong(files, picked));
  const policies = useProject(
    useShallow(({ files }) => files.flatMap(({ kind, path }) => (kind === 'policy' ? path : []))),
  );
  const closeDialog = () => useDraft.setState({ dialog: undefined });
  if (policy === undefined) {
    return (
      <div className="draft-start">
        <h2>Bring a policy, and have rules drafted from it</h2>
        <AddPolicy />
      </div>
    );
  }
  const current = !fault && shown?.draft.policy.file === policy ? shown : undefined;
  return (
    <div className="draft">
      <div className="toolbar">
        <select
          className="control"
          aria-label="Policy to draft"
          value={policy}
          onChange={(event) => pickPolicy(event.target.value)}
        >
          {policies.map((path) => (
            <option key={path}>{path}</option>
          ))}
        </select>
        <FileButton
          label="New version of the policy"
          accept={POLICY_FILES}
          onPick={(file) => reportFailure(loadNewVersion(policy, file))}
        >
          <FileUp />
          New version…
        </FileButton>
        <button type="button" className="button" onClick={() => useDraft.setState({ dialog: 'add-policy' })}>
          <Plus />
          Add a policy…
        </button>
        {current && <Work {...current} />}
      </div>
      {fault && (
        <Empty icon={CircleAlert} title="This draft cannot be shown">
          <p role="alert">
            <Message text={fault} />
          </p>
          <p>
            <Message
              text={`The file \`${draftPathOf(policy)}\` is left as it is. Move it away to start afresh; your rules are not in it.`}
            />
          </p>
        </Empty>
      )}
      {current && (
        <>
          <DraftNotes {...current} />
          <div className="draft-sides">
            <PolicySide review={current.review} />
            <RulesSide review={current.review} />
          </div>
          <DraftFooter {...current} />
        </>
      )}
      {dialog === 'chat' && <ChatDialog />}
      {dialog === 'add-policy' && (
        <Dialog title="Add a policy" onCancel={closeDialog}>
          <AddPolicy onCancel={closeDialog} />
        </Dialog>
      )}
    </div>
  );
}
