import { PlugZap } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import type { Requests } from '../../../main/protocol/api.ts';
import { messageOf } from '../../../src/util/catching.ts';
import { call } from '../../kit/backend/call.ts';
import { runModelJob } from '../../kit/backend/model-jobs.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { Note } from '../../kit/controls/Note.tsx';

type Target = Requests['startModelTest'];

/** Tries the form as it stands, saved or not. Unmounting cancels a test that is under way. */
export function ConnectionTest({ target }: { target: Target | undefined }) {
  const [running, setRunning] = useState<AbortController>();
  const [outcome, setOutcome] = useState<{ tone: 'good' | 'bad'; text: string }>();
  useEffect(() => () => running?.abort(), [running]);
  const place = useRef<HTMLDivElement>(null);
  // In a low window the outcome would appear behind the dialog's buttons.
  useEffect(() => {
    if (outcome) place.current?.scrollIntoView({ block: 'center' });
  }, [outcome]);

  async function test(tried: Target): Promise<void> {
    const stop = new AbortController();
    setRunning(stop);
    setOutcome(undefined);
    const found = await runModelJob(() => call('startModelTest', tried), { signal: stop.signal }).then(
      () => ({ tone: 'good' as const, text: `The connection works: \`${tried.model}\` answered.` }),
      (error) => ({ tone: 'bad' as const, text: messageOf(error).replace(/\.?$/, '.') }),
    );
    if (stop.signal.aborted) return;
    setOutcome(found);
    setRunning(undefined);
  }

  return (
    <div ref={place} className="model-field stack">
      <div className="row">
        <Button
          icon={PlugZap}
          label={running ? 'Stop the test' : 'Test connection'}
          disabled={!target}
          onClick={() => (running ? setRunning(undefined) : target && test(target))}
        />
        <span className="soft">
          {running ? 'Waiting for the model…' : 'Sends a fixed test message, and none of your text.'}
        </span>
      </div>
      {outcome && <Note tone={outcome.tone} text={outcome.text} />}
    </div>
  );
}
