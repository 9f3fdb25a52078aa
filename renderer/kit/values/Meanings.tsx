import type { Json } from '../../../src/kb/json.ts';
import { inWords } from './words.ts';

/** Asks which value an ambiguous text stands for. */
export function Meanings({ meanings, onChoose }: { meanings: Json[] | undefined; onChoose(value: Json): void }) {
  if (!meanings) return null;
  return (
    <fieldset className="meanings" aria-label="Which do you mean?">
      <span aria-hidden="true">Which do you mean?</span>
      {meanings.map((value) => (
        <button key={inWords(value)} type="button" className="button" onClick={() => onChoose(value)}>
          {inWords(value)}
        </button>
      ))}
    </fieldset>
  );
}
