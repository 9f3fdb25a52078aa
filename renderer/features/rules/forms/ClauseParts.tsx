import type { Citation } from '../../../../src/kb/model.ts';
import { type Editing, Picker } from '../../../kit/forms/fields.tsx';
import { QuotePicker } from '../../../kit/forms/QuotePicker.tsx';
import { sourcesOf, useProject } from '../../../state/project/store.ts';
import type { FormOptions } from './rule-form.ts';

export const SourceParts = (props: Editing<Citation>) => (
  <section>
    <h3>Source</h3>
    <QuotePicker policies={sourcesOf(useProject.getState(), 'policy')} {...props} />
  </section>
);

/** Asks which date decides what is in force, unless the rules say so already. */
export const AsOfPicker = ({ form, onChange, formOptions: { asOf } }: Editing<string> & { formOptions: FormOptions }) =>
  asOf && (
    <Picker
      label="Date that decides, for all dated rules"
      options={[['', 'Pick a date…'], ...asOf.dates]}
      value={form}
      onChange={onChange}
    />
  );
