/** An ambiguity in a sheet. No rule is made from the sheet until the person has answered it. */
export interface ImportQuestion {
  /** The key of its answer. */
  id: string;
  text: string;
  options: (readonly [answer: string, label: string])[];
}

export type Answers = Readonly<Record<string, string | undefined>>;

export const firstUnanswered = (questions: readonly ImportQuestion[], answers: Answers): ImportQuestion | undefined =>
  questions.find(({ id, options }) => !options.some(([answer]) => answer === answers[id]));
