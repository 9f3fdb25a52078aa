import { FieldDialog } from './forms/FieldDialog.tsx';
import { RuleDialog } from './forms/RuleDialog.tsx';
import { UsesDialog } from './navigation/UsesDialog.tsx';
import './editor/code-actions.ts';
import { useRulesDialog } from './forms/store.ts';
import { RenameDialog } from './rename/RenameDialog.tsx';

function EditDialog() {
  const { dialog } = useRulesDialog();
  if (!dialog) return null;
  if (dialog.kind === 'rename') return <RenameDialog name={dialog.name} caret={dialog.caret} />;
  return dialog.kind === 'rule' ? <RuleDialog /> : <FieldDialog role={dialog.kind} name={dialog.name} />;
}

export const RulesDialogs = () => (
  <>
    <UsesDialog />
    <EditDialog />
  </>
);
