import { useEffect } from 'react';
import type { Generated } from '../../../src/analysis/generate/generated.ts';
import { coverageInWords } from '../../../src/analysis/generate/summary.ts';
import { counted, ticked } from '../../../src/util/wording.ts';
import { FormDialog } from '../../kit/controls/FormDialog.tsx';
import { Paragraph } from '../../kit/controls/Message.tsx';
import { notify } from '../../kit/controls/notices.tsx';
import { Inconclusive } from '../../kit/results/analysis-parts.tsx';
import { WorkStatus } from '../../kit/results/WorkStatus.tsx';
import { analyse, kbJson, requireCompiledRules } from '../../state/analysis/analyse.ts';
import { cancellableTask } from '../../state/analysis/cancellable-task.ts';
import { addCases } from '../../state/cases/edit.ts';
import { settledCases, useCases } from '../../state/cases/store.ts';
import { fileAt } from '../../state/project/store.ts';

const NAME = 'generated';
const PATH = `${NAME}.cases.yaml`;

const generation = cancellableTask<Generated>();

export function GenerateDialog({ onClose }: { onClose(): void }) {
  const result = generation.use((state) => state.result);
  useEffect(() => {
    generation.start(async (context) => {
      const { kb } = await requireCompiledRules();
      const cases = (await settledCases())?.rows.map(({ content }) => content) ?? [];
      return analyse({ kind: 'generate', kb: kbJson(kb), cases }, context);
    });
    return generation.reset;
  }, []);
  const newCases = result?.cases ?? [];

  async function add(): Promise<void> {
    const isNewFile = !fileAt(PATH);
    useCases.setState({ selected: await addCases(isNewFile ? { newName: NAME } : { path: PATH }, newCases) });
    onClose();
    const reminder = isNewFile ? '' : ' Save to keep them.';
    notify('generate', 'good', `Added ${counted(newCases.length, 'case')} to ${ticked(PATH)}.${reminder}`);
  }

  return (
    <FormDialog
      title="Generate cases"
      action={result ? `Add ${counted(newCases.length, 'case')}` : 'Add the cases'}
      disabled={newCases.length === 0}
      onSubmit={add}
      onCancel={onClose}
    >
      <WorkStatus work={generation} isInDialog />
      {result && <p role="status">{coverageInWords(result)}</p>}
      <Inconclusive lines={result?.uncovered ?? []} />
      {(!result || newCases.length > 0) && (
        <Paragraph
          className="soft"
          text={`They go into ${ticked(PATH)}, and expect whatever the rules give now, right or wrong. Each is marked as generated until you have checked it against the policy and confirmed it.`}
        />
      )}
    </FormDialog>
  );
}
