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
import { Button } from '../../kit/controls/Button.tsx';
import { FormDialog } from '../../kit/controls/FormDialog.tsx';
import { TextArea } from '../../kit/controls/inputs.tsx';
import { useAttempt } from '../../kit/controls/use-attempt.ts';
import { takePasted } from './ask-model.ts';
import { draftContextOf } from './current-draft.ts';
import { useDraft } from './store.ts';

interface Props {
  title: string;
  ask: DraftRequest | undefined;
  prompt: string | undefined;
  clauses: number;
  /** Shown in place of the prompt when there is nothing to ask. */
  whyNoPrompt?: string;
  /** An extra sentence above the prompt. */
  advice?: string;
  pasted: string;
  onPaste(text: string): void;
  /** Uses the pasted reply. If it cannot, it rejects with a message for the user. */
  take(): Promise<void>;
  onCancel(): void;
}

/** A dialog with a prompt to copy into a chat assistant, and a field for its reply. */
export function ChatExchange({
  title,
  ask,
  prompt,
  clauses,
  whyNoPrompt,
  advice,
  pasted,
  onPaste,
  take,
  onCancel,
}: Props) {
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
  const replyLabel = ask ? '2. Paste its whole reply.' : 'You can still paste a reply that improves the draft.';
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
          <TextArea className="code" ref={shown} aria-label="Prompt" rows={4} readOnly value={prompt} />
          <Button className="chat-copy" data-first icon={copied ? Check : Copy} onClick={copy}>
            {copied ? 'Copied' : 'Copy the prompt'}
          </Button>
        </>
      ) : (
        <p>{whyNoPrompt}</p>
      )}
      <TextArea label={<strong>{replyLabel}</strong>} className="code" rows={8} value={pasted} onChange={onPaste} />
    </FormDialog>
  );
}

function NextChatExchange({ draft, review }: { draft: Draft; review: Review }) {
  // The prompt must not change under someone who has already copied it.
  const [{ ask, prompt, policy }] = useState(() => {
    const ask = nextChatRequest(draft, review);
    return { ask, prompt: ask && chatPrompt(draftContextOf(draft.policy.file), ask), policy: draft.policy.text };
  });
  return (
    <ChatExchange
      title={ask?.kind === 'repair' ? 'Repair in a chat window' : 'Draft in a chat window'}
      ask={ask}
      prompt={prompt}
      clauses={review.clauses.length}
      whyNoPrompt={nothingToAsk(review)}
      pasted={useDraft((state) => state.pasted)}
      onPaste={(pasted) => useDraft.setState({ pasted })}
      take={() => takePasted(policy)}
      onCancel={() => useDraft.setState({ dialog: undefined })}
    />
  );
}

/** Opens once the draft's review is up to date, so that the prompt includes an answer that was just given. */
export function ChatDialog() {
  const { shown, working } = useDraft();
  const [isReady, setReady] = useState(false);
  if (!working && !isReady) setReady(true);
  return isReady && shown && <NextChatExchange {...shown} />;
}
