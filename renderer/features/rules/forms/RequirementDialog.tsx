import { useMemo, useState } from 'react';
import { Segments } from '../../../kit/controls/Segments.tsx';
import { bindForm, TextBox } from '../../../kit/forms/fields.tsx';
import { AdditionDialog } from './AdditionDialog.tsx';
import { SourceParts } from './ClauseParts.tsx';
import { Conditions } from './ConditionParts.tsx';
import { BLANK_REQUIREMENT, type RequirementForm, requirementAddition } from './requirement-form.ts';
import { subjectsOf } from './subjects.ts';
import { useFormKb } from './use-form-kb.ts';

const JOINS = [
  { value: 'and', label: 'All of these hold' },
  { value: 'or', label: 'Any holds' },
] as const;

export function RequirementDialog() {
  const [form, setForm] = useState(BLANK_REQUIREMENT);
  const { inputs } = useFormKb();
  const subjects = useMemo(() => subjectsOf({ inputs, variables: [] }, []), [inputs]);
  const { field, part } = bindForm<RequirementForm>({ form, onChange: setForm });
  return (
    <AdditionDialog noun="requirement" write={() => requirementAddition(form, subjects)}>
      <TextBox label="What must be so" hint="Such as A claim comes after its loss" {...field('title')} />
      <section>
        <h3>Facts are refused unless</h3>
        <Segments
          label="Facts are refused unless"
          segments={JOINS}
          chosen={form.join}
          onChoose={field('join').onChange}
        />
        <Conditions noun="condition" least={1} subjects={subjects} {...part('conditions')} />
      </section>
      <SourceParts {...part('source')} />
    </AdditionDialog>
  );
}
