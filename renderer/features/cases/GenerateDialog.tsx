import { useEffect, useState } from 'react';
import type { Generated } from '../../../src/analysis/generate/generated.ts';
import { coverageInWords, newAmong } from '../../../src/analysis/generate/summary.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { counted, ticked } from '../../../src/util/wording.ts';
import { FormDialog } from '../../kit/controls/FormDialog.tsx';
import { Message } from '../../kit/controls/Message.tsx';
import { notify } from '../../kit/controls/notices.tsx';
import { useAttempt } from '../../kit/controls/use-attempt.ts';
import { Inconclusive } from '../../kit/results/analysis-parts.tsx';
import { WorkStatus } from '../../kit/results/WorkStatus.tsx';
import { analyse, kbJson, requireCompiledRules } from '../../state/analysis/analyse.ts';
import { cancellableTask } from '../../state/analysis/cancellable-task.ts';
import { addCases } from '../../state/cases/edit.ts';
import { useCases } from '../../state/cases/store.ts';
import { fileAt } from '../../state/project/store.ts';

const NAME = 'generated';
const PATH = `${NAME}.cases.yaml`;

const generating = cancellableTask<{ kb: CompiledKb; generated: Generated }>();

export function GenerateDialog({ onClose }: { onClose(): void }) {
  const result = generating.use((state) => state.result);
  // As they were at the start, since adding to them must not change what is offered.
  const [known] = useState(() => useCases.getState().run?.rows.map(({ content }) => content) ?? []);
  const { busy, refusal, attempt } = useAttempt();
  useEffect(() => {
    generating.start(async (watching) => {
      const { kb } = await requireCompiledRules();
      return { kb, generated: await analyse({ kind: 'generate', kb: kbJson(kb) }, watching) };
    });
    return generating.reset;
  }, []);
  const fresh = result ? newAmong(known, result.generated.cases, result.kb) : [];
  const there = (result?.generated.cases.length ?? 0) - fresh.length;

  async function add(): Promise<void> {
    const isNewFile = !fileAt(PATH);
    useCases.setState({ selected: await addCases(isNewFile ? { newName: NAME } : { path: PATH }, fresh) });
    onClose();
    notify(
      'generate',
      'good',
      `Added ${counted(fresh.length, 'case')} to ${ticked(PATH)}.${isNewFile ? '' : ' Save to keep them.'}`,
    );
  }

  return (
    <FormDialog
      title="Generate cases"
      action={result ? `Add ${counted(fresh.length, 'case')}` : 'Add the cases'}
      disabled={busy || fresh.length === 0}
      refusal={refusal}
      onSubmit={() => attempt(add)}
      onCancel={onClose}
    >
      <WorkStatus work={generating} isInDialog />
      {result && (
        <p role="status">
          {coverageInWords(result.generated)}
          {there > 0 && ` You have ${there} of them already.`}
        </p>
      )}
      <Inconclusive lines={result?.generated.uncovered ?? []} />
      <p className="soft">
        <Message
          text={`They go into ${ticked(PATH)}, and expect whatever the rules give now, right or wrong. Each is marked as generated until you have checked it against the policy and confirmed it.`}
        />
      </p>
    </FormDialog>
  );
}
