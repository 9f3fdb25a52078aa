import { CheckCheck, CircleAlert, FileUp, MessagesSquare, Plus, Sparkles } from 'lucide-react';
import { useEffect } from 'react';
import { useShallow } from 'zustand/shallow';
import type { Draft } from '../../../src/draft/draft.ts';
import { draftPathOf } from '../../../src/draft/draft-path.ts';
import { faultsOf } from '../../../src/draft/prompts/requests.ts';
import type { Review } from '../../../src/draft/review/review.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { Dialog } from '../../kit/controls/Dialog.tsx';
import { Empty } from '../../kit/controls/Empty.tsx';
import { HistoryButtons } from '../../kit/controls/HistoryButtons.tsx';
import { Select } from '../../kit/controls/inputs.tsx';
import { Paragraph } from '../../kit/controls/Message.tsx';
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

const openDialog = (dialog: 'chat' | 'add-policy') => () => useDraft.setState({ dialog });
const closeDialog = () => useDraft.setState({ dialog: undefined });

/** The labels of the two buttons that ask for the next piece of work. `model` is absent if there is nothing to ask. */
function askLabels({ waiting }: Draft, review: Review): { model: string | undefined; chat: string } {
  const chat = 'Use a chat window…';
  if (waiting.rules.length > 0) return { model: 'Draft with a model', chat };
  if (faultsOf(review).length > 0) return { model: 'Repair with a model', chat: 'Repair in a chat window…' };
  return { model: waiting.cases.length > 0 && review.kb?.variables.length ? 'Ask for example cases' : undefined, chat };
}

function DraftButtons({ draft, review }: { draft: Draft; review: Review }) {
  const isRunning = useDraft((state) => state.running !== undefined);
  const working = useDraft((state) => state.working);
  const { model, chat } = askLabels(draft, review);
  const hasOpen = review.entries.some(isOpen);
  return (
    <div className="toolbar-end">
      <HistoryButtons history={draftHistory} />
      <Button icon={MessagesSquare} label={chat} disabled={isRunning} onClick={openDialog('chat')} />
      <Button primary={!hasOpen} icon={Sparkles} disabled={isRunning || !model} onClick={askModel}>
        {model ?? 'Draft with a model'}
      </Button>
      <Button primary={hasOpen} disabled={!hasOpen || working || isRunning} onClick={() => reportFailure(acceptAll())}>
        <CheckCheck />
        Accept all
      </Button>
    </div>
  );
}

export function DraftView() {
  useEffect(syncDraft, []);
  const picked = useDraft((state) => state.policy);
  const shown = useDraft((state) => state.shown);
  const fault = useDraft((state) => state.fault);
  const dialog = useDraft((state) => state.dialog);
  const policy = useProject(({ files }) => policyAmong(files, picked));
  const policies = useProject(
    useShallow(({ files }) => files.flatMap(({ kind, path }) => (kind === 'policy' ? path : []))),
  );
  if (policy === undefined) {
    return (
      <div className="draft-start stack">
        <h2>Bring a policy, and have rules drafted from it</h2>
        <AddPolicy />
      </div>
    );
  }
  const current = !fault && shown?.draft.policy.file === policy ? shown : undefined;
  const pickNewVersion = (file: File) => reportFailure(loadNewVersion(policy, file));
  return (
    <div className="draft column">
      <div className="toolbar">
        <Select aria-label="Policy to draft" options={policies} value={policy} onChange={pickPolicy} />
        <FileButton label="New version of the policy" icon={FileUp} accept={POLICY_FILES} onPick={pickNewVersion}>
          New version…
        </FileButton>
        <Button icon={Plus} label="Add a policy…" onClick={openDialog('add-policy')} />
        {current && <DraftButtons {...current} />}
      </div>
      {fault && (
        <Empty icon={CircleAlert} title="This draft cannot be shown">
          <Paragraph role="alert" text={fault} />
          <Paragraph
            text={`The file \`${draftPathOf(policy)}\` is left as it is. Move it away to start afresh; your rules are not in it.`}
          />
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
