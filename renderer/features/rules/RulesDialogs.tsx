import { FieldDialog } from './forms/FieldDialog.tsx';
import { PeriodDialog } from './forms/PeriodDialog.tsx';
import { RequirementDialog } from './forms/RequirementDialog.tsx';
import { RuleDialog } from './forms/RuleDialog.tsx';
import { UsesDialog } from './navigation/UsesDialog.tsx';
import './editor/code-actions.ts';
import { useRulesDialog } from './forms/store.ts';
import { RenameDialog } from './rename/RenameDialog.tsx';

function EditDialog() {
  const { dialog } = useRulesDialog();
  if (!dialog) return null;
  if (dialog.kind === 'rename') return <RenameDialog name={dialog.name} caret={dialog.caret} />;
  if (dialog.kind === 'input' || dialog.kind === 'output') return <FieldDialog role={dialog.kind} name={dialog.name} />;
  const Form = { rule: RuleDialog, period: PeriodDialog, requirement: RequirementDialog }[dialog.kind];
  return <Form />;
}

export const RulesDialogs = () => (
  <>
    <UsesDialog />
    <EditDialog />
  </>
);
