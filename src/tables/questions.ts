/** Something in a sheet that can mean two things. No rule is made from the sheet until it has been answered. */
export interface ImportQuestion {
  /** The key of its answer. */
  id: string;
  text: string;
  ways: (readonly [answer: string, label: string])[];
}

export type Answers = Readonly<Record<string, string | undefined>>;

export const firstOpen = (questions: readonly ImportQuestion[], answers: Answers): ImportQuestion | undefined =>
  questions.find(({ id, ways }) => !ways.some(([answer]) => answer === answers[id]));
