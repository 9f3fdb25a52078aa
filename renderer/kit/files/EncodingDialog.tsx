import { useState } from 'react';
import type { EncodedFile } from '../../../main/protocol/files.ts';
import { ENCODING_LABELS, OFFERED_ENCODINGS, type OfferedEncoding } from '../../../src/data/files/encoding-choices.ts';
import { fewOf } from '../../../src/util/wording.ts';
import { FormDialog } from '../controls/FormDialog.tsx';
import { Radio } from '../controls/inputs.tsx';
import { createPrompt, type Settle } from '../controls/prompt.ts';

interface Props {
  files: readonly EncodedFile[];
  refusal: string | undefined;
  settle: Settle<OfferedEncoding>;
}

const prompt = createPrompt();

export const EncodingDialog = prompt.Outlet;

const MOST_SHOWN = 5;

/** Asks the user which encoding these files are in. Resolves to undefined on Cancel or Escape. */
export const askForEncoding = (files: readonly EncodedFile[], refusal?: string) =>
  prompt.ask<OfferedEncoding>((settle) => <Choices key={files[0]?.path} {...{ files, refusal, settle }} />);

function Choices({ files, refusal, settle }: Props) {
  const [first] = files as [EncodedFile];
  const offered = OFFERED_ENCODINGS.filter((encoding) => first.previews[encoding]);
  const [chosen = 'windows-1252', choose] = useState(first.chosen ?? offered[0]);
  const shown = files.filter(({ previews }) => previews[chosen]);
  const few = fewOf(shown, MOST_SHOWN);
  return (
    <FormDialog
      title="Which of these reads rightly?"
      action="Use this one"
      refusal={refusal}
      onSubmit={() => settle(chosen)}
      onCancel={() => settle(undefined)}
    >
      <p>
        {files.length > 1 ? `${files.length} files were` : `${first.path} was`} saved in an older text encoding, without
        saying which. Choose the one in which accents and currency signs are right. Hornbook will remember it.
      </p>
      <div className="encodings">
        <div role="radiogroup" aria-label="Text encoding">
          {offered.map((encoding) => (
            <Radio
              key={encoding}
              name="encoding"
              label={ENCODING_LABELS[encoding]}
              detail={first.previews[encoding]?.[0]}
              data-first={encoding === chosen || undefined}
              checked={encoding === chosen}
              onChange={() => choose(encoding)}
            />
          ))}
        </div>
        <section aria-label="Preview">
          {few.map(({ path, previews }) => (
            <figure key={path}>
              <figcaption>{path}</figcaption>
              <pre>{previews[chosen]?.join('\n')}</pre>
            </figure>
          ))}
          {shown.length > few.length && <p className="soft">The same goes for {shown.length - few.length} more.</p>}
        </section>
      </div>
    </FormDialog>
  );
}
