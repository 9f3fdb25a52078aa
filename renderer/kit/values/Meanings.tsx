import { asTyped } from '../../../src/data/values/in-words.ts';
import type { Json } from '../../../src/kb/json.ts';
import type { Type } from '../../../src/kb/model.ts';
import { Button } from '../controls/Button.tsx';

interface MeaningsProps {
  meanings: Json[] | undefined;
  type?: Type | undefined;
  onChoose(value: Json): void;
}

/** Asks which value an ambiguous text stands for. */
export function Meanings({ meanings, type, onChoose }: MeaningsProps) {
  if (!meanings) return null;
  return (
    <fieldset className="meanings row wraps" aria-label="Which do you mean?">
      <span aria-hidden="true">Which do you mean?</span>
      {meanings.map((value) => (
        <Button key={asTyped(value)} label={asTyped(value, type)} onClick={() => onChoose(value)} />
      ))}
    </fieldset>
  );
}
