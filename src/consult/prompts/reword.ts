import { z } from 'zod';
import { numbersIn } from '../../documents/quotes/figures.ts';
import { askModel, closedObject, type ModelSession } from './ask-model.ts';

const INSTRUCTIONS = `A rule engine has decided a case. Put its answer into two to four friendly, plain sentences for the person who asked.
Keep every result, amount and date just as it is. Add no fact, reason, advice or promise of your own.`;

const FIGURES = /(?:(?<![\w)])[-−])?\d+(?:[.,]\d+)*(?: ?(?:thousand|million|billion))?/g;

const reply = z.object({ answer: z.string().trim().min(1) });

function addsNoFigures(words: string, answer: string): boolean {
  const known = numbersIn(answer);
  const isKnown = (figure: string) =>
    [...numbersIn(figure)].some(
      (number) => known.has(number) && (!/^[-−]/.test(figure) || answer.includes(`-${number}`)),
    );
  const figures = words.match(FIGURES) ?? [];
  // "One" and "both" are often not meant as numbers, so 1 and 2 in words are not checked.
  const spelt = [...numbersIn(words.replace(FIGURES, ',').toLowerCase())].filter((number) => Number(number) > 2);
  return figures.every(isKnown) && spelt.every((number) => known.has(number));
}

/** Has the model reword an answer. Undefined if it adds a number that the answer does not have. */
export async function rewordAnswer(answer: string, session: ModelSession): Promise<string | undefined> {
  const request = {
    instructions: INSTRUCTIONS,
    turns: [{ role: 'user' as const, text: answer }],
    format: { name: 'wording', schema: closedObject({ answer: { type: 'string' } }) },
    maxTokens: 600,
  };
  const words = (await askModel(session, request, reply, (each) => addsNoFigures(each.answer, answer))).answer;
  return addsNoFigures(words, answer) ? words : undefined;
}
