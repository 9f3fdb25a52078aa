import { z } from 'zod';
import { numbersIn } from '../../documents/quotes/figures.ts';
import { askModel, closedObject, type ModelSession } from './ask-model.ts';

const INSTRUCTIONS = `A rule engine has decided a case. Put its answer into two to four friendly, plain sentences for the person who asked.
Keep every result, amount and date just as it is. Add no fact, reason, advice or promise of your own.`;

const FIGURES = /(?:(?<![\w)])[-−])?\d+(?:[.,]\d+)*(?: ?(?:thousand|million|billion))?/g;

const reply = z.object({ answer: z.string().trim().min(1) });

function keepsToFigures(words: string, answer: string): boolean {
  const known = numbersIn(answer);
  const isKnown = (figure: string) =>
    [...numbersIn(figure)].some(
      (number) => known.has(number) && (!/^[-−]/.test(figure) || answer.includes(`-${number}`)),
    );
  const figures = words.match(FIGURES) ?? [];
  // "One" and "both" are as often plain words.
  const spelt = [...numbersIn(words.replace(FIGURES, ',').toLowerCase())].filter((number) => Number(number) > 2);
  return figures.every(isKnown) && spelt.every((number) => known.has(number));
}

/** Undefined if the model brings in a figure of its own. */
export async function rewordAnswer(answer: string, asking: ModelSession): Promise<string | undefined> {
  const request = {
    instructions: INSTRUCTIONS,
    turns: [{ role: 'user' as const, text: answer }],
    format: { name: 'wording', schema: closedObject({ answer: { type: 'string' } }) },
    maxTokens: 600,
  };
  const words = (await askModel(asking, request, reply, (each) => keepsToFigures(each.answer, answer))).answer;
  return keepsToFigures(words, answer) ? words : undefined;
}
