import { Check, Copy } from 'lucide-react';
import { useRef, useState } from 'react';
import type { Draft } from '../../../src/draft/draft.ts';
import { asRanges } from '../../../src/draft/prompts/prompt-context.ts';
import { chatPrompt } from '../../../src/draft/prompts/prompts.ts';
import type { DraftRequest } from '../../../src/draft/prompts/requests.ts';
import type { Review } from '../../../src/draft/review/review.ts';
import { nothingToAsk } from '../../../src/draft/review/summary.ts';
import { nextChatRequest } from '../../../src/draft/run/by-chat.ts';
import { counted } from '../../../src/util/wording.ts';
import { FormDialog } from '../../kit/controls/FormDialog.tsx';
import { useAttempt } from '../../kit/controls/use-attempt.ts';
import { takePasted } from './ask-model.ts';
import { draftContextOf } from './current-draft.ts';
import { useDraft } from './store.ts';

interface Props {
  title: string;
  ask: DraftRequest | undefined;
  prompt: string | undefined;
  clauses: number;
  /** Said when there is no prompt. */
  idle?: string;
  /** Said before the prompt. */
  advice?: string;
  pasted: string;
  onPaste(text: string): void;
  /** Rejects, with words fit to show, if the reply cannot be used. */
  take(): Promise<void>;
  onCancel(): void;
}

/** A prompt to carry to a chat window, and a place for the reply. */
export function Exchange({ title, ask, prompt, clauses, idle, advice, pasted, onPaste, take, onCancel }: Props) {
  const [copied, setCopied] = useState(false);
  const shown = useRef<HTMLTextAreaElement>(null);
  const { busy, refusal, attempt } = useAttempt();
  const copy = () =>
    attempt(async () => {
      shown.current?.select();
      await navigator.clipboard.writeText(prompt ?? '').catch(() => {
        throw new Error('The browser did not allow copying. The prompt is selected: press Ctrl+C.');
      });
      setCopied(true);
    });
  return (
    <FormDialog
      title={title}
      action="Check the reply"
      disabled={busy || pasted.trim() === ''}
      refusal={refusal}
      onSubmit={() => attempt(take)}
      onCancel={onCancel}
    >
      {ask ? (
        <>
          <p>
            <strong>1. Give this prompt to any chat assistant.</strong> It asks for{' '}
            {ask.kind === 'repair'
              ? `a repair of ${counted(ask.faults.length, 'problem')}`
              : `${ask.clauses.length > 1 ? 'clauses' : 'clause'} ${asRanges(ask.clauses)} of ${clauses}`}
            . It holds the policy and the project’s rules, so use an assistant that may see them. {advice}
          </p>
          <textarea ref={shown} className="control code" aria-label="Prompt" rows={4} readOnly value={prompt} />
          <button type="button" className="button chat-copy" data-first onClick={copy}>
            {copied ? <Check /> : <Copy />}
            {copied ? 'Copied' : 'Copy the prompt'}
          </button>
        </>
      ) : (
        <p>{idle}</p>
      )}
      <label>
        <strong>{ask ? '2. Paste its whole reply.' : 'You can still paste a reply that improves the draft.'}</strong>
        <textarea className="control code" rows={8} value={pasted} onChange={(event) => onPaste(event.target.value)} />
      </label>
    </FormDialog>
  );
}

function NextExchange({ draft, review }: { draft: Draft; review: Review }) {
  // The prompt must not change under someone who has already copied it.
  const [{ ask, prompt, policy }] = useState(() => {
    const next = nextChatRequest(draft, review);
    return {
      ask: next,
      prompt: next && chatPrompt(draftContextOf(draft.policy.file), next),
      policy: draft.policy.text,
    };
  });
  return (
    <Exchange
      title={ask?.kind === 'repair' ? 'Repair in a chat window' : 'Draft in a chat window'}
      ask={ask}
      prompt={prompt}
      clauses={review.clauses.length}
      idle={nothingToAsk(review)}
      pasted={useDraft((state) => state.pasted)}
      onPaste={(pasted) => useDraft.setState({ pasted })}
      take={() => takePasted(policy)}
      onCancel={() => useDraft.setState({ dialog: undefined })}
    />
  );
}

/** Waits for the check that an answer has just set off, so that the prompt asks about it. */
export function ChatDialog() {
  const { shown, working } = useDraft();
  const [isReady, setReady] = useState(false);
  if (!working && !isReady) setReady(true);
  return isReady && shown && <NextExchange {...shown} />;
}
