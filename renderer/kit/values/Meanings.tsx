import type { Json } from '../../../src/kb/json.ts';
import { Button } from '../controls/Button.tsx';
import { inWords } from './words.ts';

/** Asks which value an ambiguous text stands for. */
export function Meanings({ meanings, onChoose }: { meanings: Json[] | undefined; onChoose(value: Json): void }) {
  if (!meanings) return null;
  return (
    <fieldset className="meanings row wraps" aria-label="Which do you mean?">
      <span aria-hidden="true">Which do you mean?</span>
      {meanings.map((value) => (
        <Button key={inWords(value)} label={inWords(value)} onClick={() => onChoose(value)} />
      ))}
    </fieldset>
  );
}
