const LANGUAGES = [
  'January February March April May June July August September October November December',
  'januar februar marz april mai juni juli august september oktober november dezember',
  'janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre',
  'enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre',
  'gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre',
  'janeiro fevereiro marco abril maio junho julho agosto setembro outubro novembro dezembro',
  'januari februari maart april mei juni juli augustus september oktober november december',
  'janner feber mrz april maj juni juli augusti september oktober november desember',
  'januar februar mrt april maj juni juli august september oktober november december',
].map((names) => names.split(' '));

export const monthName = (month: number): string => LANGUAGES[0]?.[month - 1] ?? '';

/** Months by the start of their name. A start that fits two months, such as the French `jui`, gives 0. */
const MONTHS = new Map<string, number>();
for (const names of LANGUAGES) {
  for (const [at, name] of names.entries()) {
    for (let length = 3; length <= name.length; length++) {
      const start = name.slice(0, length).toLowerCase();
      MONTHS.set(start, (MONTHS.get(start) ?? at + 1) === at + 1 ? at + 1 : 0);
    }
  }
}

/** From a name or its first three letters or more. */
export const monthNamed = (word: string): number | undefined =>
  MONTHS.get(word.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase()) || undefined;
