import { writeJson } from '../../kb/json.ts';
import type { Outcome, Result } from './result.ts';

/** The pieces of JSON that begin with a name. `join` makes a flat string, where `+` would make a slower rope. */
function piecesFor(name: string, before: string) {
  const piece = (after: string) => [before, JSON.stringify(name), after].join('');
  return {
    alone: piece(''),
    key: piece(':'),
    yes: piece(':true'),
    no: piece(':false'),
    none: piece(':{"status":"none"}'),
    decided: piece(':{"status":"decided","rules":['),
  };
}

type Pieces = ReturnType<typeof piecesFor>;

/** Writes results as compact JSON with every digit. Each piece joined costs time, so long ones are made once and kept. */
export class ResultText {
  readonly #first = new Map<string, Pieces>();
  readonly #later = new Map<string, Pieces>();

  #piecesOf(name: string, isFirst: boolean): Pieces {
    const known = isFirst ? this.#first : this.#later;
    let pieces = known.get(name);
    if (pieces === undefined) {
      pieces = piecesFor(name, isFirst ? '' : ',');
      known.set(name, pieces);
    }
    return pieces;
  }

  /** Without the braces, so that more entries may follow. */
  entriesOf(result: Result): string {
    const { state, message, values, outcomes, missing, items, assumed, unchecked } = result;
    // The paths of items are too many to keep.
    if (items || assumed || unchecked) return writeJson(result).slice(1, -1);
    let valuesText = '';
    let outcomesText = '';
    for (const name of Object.keys(outcomes)) {
      const outcome = outcomes[name] as Outcome;
      const pieces = this.#piecesOf(name, outcomesText === '');
      if (outcome.status !== 'decided' || 'value' in outcome) {
        outcomesText += outcome.status === 'none' ? pieces.none : pieces.key + writeJson(outcome);
        continue;
      }
      const { rules } = outcome;
      outcomesText += pieces.decided;
      for (let at = 0; at < rules.length; at++) outcomesText += this.#piecesOf(rules[at] as string, at === 0).alone;
      outcomesText += ']}';
      const value = values[name];
      const { yes, no, key } = valuesText === '' ? this.#piecesOf(name, true) : pieces;
      valuesText += value === true ? yes : value === false ? no : key + writeJson(value);
    }
    const end = missing.length === 0 ? '},"missing":[]' : `},"missing":${JSON.stringify(missing)}`;
    return `"state":"${state}","message":"${message}","values":{${valuesText}},"outcomes":{${outcomesText}${end}`;
  }
}
