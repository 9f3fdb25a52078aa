/** A cell that may name a row of totals. */
export interface TotalsLabel {
  text: string;
  /** It is the word alone, as "Total" is and "Total North" or "Total Energies" is not. */
  isAlone: boolean;
  /** It is a word such as Subtotal, which no person or firm is called. */
  isNeverAName: boolean;
  isAverage: boolean;
}

const NEVER_NAMES = `sub[- ]?totals?|grand totals?|zwischensumme|gesamt(?:summe|betrag|ergebnis)|endsumme|insgesamt
  |sous[- ]total|total g[ée]n[ée]ral|total geral|subtotaal|eindtotaal|subtotale|totale complessivo|delsumma|genel toplam
  |ara toplam|总计|總計|総計|合计|合計|小计|小計|합계|총계|소계`;
const SUMS = `totals?|sum|all|overall|summe|gesamt|ergebnis|totaux|somme|totaal|totale|totali|somma|totales|suma|soma|razem
  |ogółem|celkem|součet|spolu|összesen|ukupno|summa|totalt|i alt|yhteensä|toplam|jumlah|итого|всего|разом|общо|σύνολο
  |tot(?=\\.)|[Σ∑]|celkom|kokku|kopā|iš viso|skupaj|samtals|всього|tổng cộng|รวม|المجموع|الإجمالي|סה"כ|कुल`;
const AVERAGES = 'average|avg|mean|durchschnitt|mittelwert|moyenne|promedio|gemiddelde';

const source = (words: string): string => words.replace(/\n\s*/g, '');
const WORD = `(?:(${source(NEVER_NAMES)})|${source(SUMS)}|(${AVERAGES}))`;
const STARTS = new RegExp(String.raw`^[\s*=]*${WORD}(?![\p{L}\d_])`, 'iu');
const ENDS = new RegExp(String.raw`\s${WORD}[\s*:]*$`, 'iu');

const MAX_LENGTH = 60;

export function labelIn(cell: unknown): TotalsLabel | undefined {
  if (typeof cell !== 'string' || cell.length > MAX_LENGTH) return undefined;
  const start = STARTS.exec(cell);
  const found = start ?? ENDS.exec(cell);
  if (!found) return undefined;
  // A unit or a count of rows may follow, as in "Total (EUR)".
  const isAlone = start !== null && /^[\s*=:.]*(\(.*\)[\s:]*)?$/.test(cell.slice(start[0].length));
  return { text: cell.trim(), isAlone, isNeverAName: found[1] !== undefined, isAverage: found[2] !== undefined };
}
