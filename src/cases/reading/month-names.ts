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

/** From a name or its first three letters or more, unless those begin two months, as the French `jui` does. */
export function monthNamed(word: string): number | undefined {
  const start = word.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
  const months = new Set(
    LANGUAGES.flatMap((names) => names.flatMap((name, at) => (name.toLowerCase().startsWith(start) ? at + 1 : []))),
  );
  return start.length >= 3 && months.size === 1 ? [...months][0] : undefined;
}
