import { useState } from 'react';
import { create } from 'zustand';
import type { EncodedFile } from '../../../main/protocol/files.ts';
import { ENCODING_LABELS, OFFERED_ENCODINGS, type OfferedEncoding } from '../../../src/data/files/encoding-choices.ts';
import { FormDialog } from '../controls/FormDialog.tsx';

interface Question {
  files: readonly EncodedFile[];
  refusal: string | undefined;
  settle(encoding: OfferedEncoding | undefined): void;
}

const useQuestion = create<{ question?: Question | undefined }>(() => ({}));

const MOST_SHOWN = 5;

/** Asks in which encoding these files read rightly. Resolves to undefined on Cancel or Escape. */
export function askForEncoding(files: readonly EncodedFile[], refusal?: string): Promise<OfferedEncoding | undefined> {
  useQuestion.getState().question?.settle(undefined);
  return new Promise((resolve) => {
    function settle(encoding: OfferedEncoding | undefined): void {
      useQuestion.setState({ question: undefined });
      resolve(encoding);
    }
    useQuestion.setState({ question: { files, refusal, settle } });
  });
}

function Choices({ files, refusal, settle }: Question) {
  const [first] = files as [EncodedFile];
  const offered = OFFERED_ENCODINGS.filter((encoding) => first.previews[encoding]);
  const [chosen = 'windows-1252', choose] = useState(first.chosen ?? offered[0]);
  const shown = files.filter(({ previews }) => previews[chosen]);
  return (
    <FormDialog
      title="Which of these reads rightly?"
      action="Use this one"
      disabled={false}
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
            <label key={encoding}>
              <input
                type="radio"
                name="encoding"
                data-first={encoding === chosen || undefined}
                checked={encoding === chosen}
                onChange={() => choose(encoding)}
              />
              {ENCODING_LABELS[encoding]}
              <span className="soft">{first.previews[encoding]?.[0]}</span>
            </label>
          ))}
        </div>
        <section aria-label="Preview">
          {shown.slice(0, MOST_SHOWN).map(({ path, previews }) => (
            <figure key={path}>
              <figcaption>{path}</figcaption>
              <pre>{previews[chosen]?.join('\n')}</pre>
            </figure>
          ))}
          {shown.length > MOST_SHOWN && <p className="soft">The same goes for {shown.length - MOST_SHOWN} more.</p>}
        </section>
      </div>
    </FormDialog>
  );
}

export function EncodingDialog() {
  const { question } = useQuestion();
  return question ? <Choices key={question.files[0]?.path} {...question} /> : null;
}
