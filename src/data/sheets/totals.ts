import { firstFew } from '../../util/wording.ts';
import type { WorkbookCells } from '../rows/stored-cell.ts';
import { cellText, isBlank, quoted } from '../values/cell-text.ts';
import { type Amount, amountIn, ColumnSums, isAbout, MARKS, type Sums } from './column-sums.ts';
import type { SheetColumn, SheetOptions, SheetRow } from './sheet.ts';
import { labelIn, type TotalsLabel } from './total-words.ts';

/** A row that may hold totals, by its words or by its lack of a name. */
interface Candidate {
  index: number;
  line: number;
  label: TotalsLabel | undefined;
  amounts: Map<number, Amount>;
  /** Nothing stands before the label. */
  isLabelFirst: boolean;
  /** What stands before the label is not the name of the group above, so it may be the id of a case. */
  hasOwnId: boolean;
  /** It holds something beside the label and numbers, as a case does. */
  hasDetails: boolean;
  /** One of those details differs from the row above. A unit, or the name of a group, would not. */
  hasOwnDetails: boolean;
  /** It leaves a cell blank that every row before it fills. */
  hasGap: boolean;
}

/** Subtotals nest, so a total may reach back past several others. */
const MAX_GROUP_STARTS = 100;
const MAX_NOTED_TOTALS = 20;
const MAX_NOTED_LOOKALIKES = 3;

const AMBIGUOUS_ROW =
  'this can be a row of totals or a case; delete it if it holds totals, and otherwise give it a fuller name';

/** Whether a row holds the sums of the rows between two places. A column such as a rate may have their average instead. */
function addsUp({ label, amounts, isLabelFirst, hasGap }: Candidate, from: Sums, to: Sums): 'yes' | 'partly' | 'no' {
  const rows = to.rows - from.rows;
  const fits = [...amounts].flatMap(([at, amount]) => {
    const [before, after] = [from.columns[at], to.columns[at]];
    const count = (after?.count ?? 0) - (before?.count ?? 0);
    if (!after || count === 0) return [];
    const sumWith = (mark: 0 | 1) => after.sum[mark] - (before?.sum[mark] ?? 0);
    const isSum = MARKS.some((mark) => isAbout(amount[mark], sumWith(mark), count));
    const isAverage = MARKS.some((mark) => isAbout(amount[mark], sumWith(mark) / count, 10));
    // A column of zeros adds up in any row, so it is no evidence. Debits and credits that cancel out are.
    const isEvidence = amount[0] !== 0 || (!!label && after.nonzero > (before?.nonzero ?? 0));
    if (label?.isAverage ? isAverage : isSum) return isEvidence || [];
    return label?.isAlone && isAverage ? [] : false;
  });
  if (!fits.includes(true)) return 'no';
  if (fits.includes(false)) return rows > 1 ? 'partly' : 'no';
  return rows > 1 || (label && (hasGap || (label.isAlone && isLabelFirst))) ? 'yes' : 'no';
}

/**
 * Tells rows of totals from cases. Words alone cannot, since a customer may be called Total, so it adds the columns up
 * as the rows go by. A row that it cannot classify is ambiguous, and is refused.
 */
export class TotalsDetector {
  readonly #columns: readonly SheetColumn[];
  readonly #areKept: boolean;
  /** Whoever gathers items into cases judges a label that follows an id, by the rows of that case. */
  readonly #areItems: boolean;
  readonly #sums = new ColumnSums();
  #lastAdded = -1;
  readonly #groupStarts: Sums[] = [{ rows: 0, columns: [] }];
  /**
   * Totals may stand above their rows, so the first row and the latest row with a label are judged again by the rows
   * below them.
   */
  #top: { candidate: Candidate; from: Sums } | undefined;
  #last: { candidate: Candidate; from: Sums } | undefined;
  readonly #totals = new Map<number, string>();
  readonly #ambiguous = new Set<number>();
  readonly #namedLikeTotals = new Map<number, string>();

  /** `columns` may grow as rows are read. */
  constructor(
    columns: readonly SheetColumn[],
    { keepsTotals = false, claimColumns }: Pick<SheetOptions, 'keepsTotals' | 'claimColumns'> = {},
  ) {
    this.#columns = columns;
    this.#areKept = keepsTotals;
    this.#areItems = claimColumns !== undefined;
  }

  get leftOut(): number {
    return this.#areKept ? 0 : this.#totals.size;
  }

  isLeftOut(index: number): boolean {
    return !this.#areKept && this.#totals.has(index);
  }

  /** What stands in for a row's values and problems, if it holds totals or is ambiguous. */
  replacementFor(index: number): Pick<SheetRow, 'values' | 'problems' | 'isTotals'> | undefined {
    if (this.#totals.has(index)) return { values: {}, problems: [], isTotals: true };
    if (!this.#ambiguous.has(index)) return undefined;
    return { values: {}, problems: [{ column: '', value: '', message: AMBIGUOUS_ROW }] };
  }

  /** Takes each row once, in order. `index` is how it is asked about later. */
  add(index: number, line: number, cells: WorkbookCells): void {
    const candidate = this.#candidate(index, line, cells);
    if (candidate?.label) this.#judgeByRowsBelow(this.#last);
    const kind = candidate && (cells.sumsItsColumn ? 'totals' : this.#classify(candidate));
    if (kind === 'totals') this.#leaveOut(candidate as Candidate);
    else if (kind === 'ambiguous') this.#ambiguous.add(index);
    else {
      this.#sums.add(cells);
      this.#lastAdded = index;
    }
    if (!candidate?.label && !kind) return;
    const from = this.#sums.soFar();
    if (kind) {
      if (this.#groupStarts.push(from) > MAX_GROUP_STARTS) this.#groupStarts.splice(1, 1);
      if (kind === 'totals') this.#sums.startGroup();
    } else if (!this.#areKept && candidate.label?.isAlone && this.#namedLikeTotals.size < MAX_NOTED_LOOKALIKES) {
      if (candidate.isLabelFirst || !this.#areItems) this.#namedLikeTotals.set(index, placeOf(candidate));
    }
    this.#last = kind === 'totals' ? undefined : { candidate, from };
    if (from.rows === (kind ? 0 : 1)) this.#top ??= this.#last;
  }

  /** Makes the judgements that need all the rows. */
  end(): void {
    for (const waiting of [this.#last, this.#top]) this.#judgeByRowsBelow(waiting);
    if (!this.#areKept && this.#sums.endsInItsSums()) {
      this.#ambiguous.add(this.#lastAdded);
      this.#namedLikeTotals.delete(this.#lastAdded);
    }
    const top = this.#top?.candidate;
    if (top && this.#ambiguous.has(top.index) && (this.#sums.rows === 0 || !this.#sums.areLargest(top.amounts))) {
      this.#ambiguous.delete(top.index);
      this.#namedLikeTotals.set(top.index, placeOf(top));
    }
  }

  notes(): string[] {
    const count = this.#totals.size;
    const places = firstFew([...this.#totals.values()], MAX_NOTED_TOTALS);
    const totals =
      count > 1 ? `lines ${places} are rows of totals, and are` : `line ${places} is a row of totals, and is`;
    return [
      ...(count > 0 ? [`${totals} ${this.#areKept ? 'skipped' : 'left out'}`] : []),
      ...[...this.#namedLikeTotals.values()].map(
        (place) => `line ${place} does not add up the other rows, and is read like any other`,
      ),
    ];
  }

  #candidate(index: number, line: number, cells: WorkbookCells): Candidate | undefined {
    const typeAt = (at: number) => this.#columns[at]?.path?.field.type;
    const first = cells.findIndex((cell) => !isBlank(cell));
    // Amounts may stand before the names, but a number that the rules do not read may be an id.
    let start = Math.max(first, 0);
    while (start < cells.length && (typeAt(start)?.kind === 'number' || isBlank(cells[start]))) start++;
    let label: TotalsLabel | undefined;
    let labelAt = first - 1;
    while (!label && labelAt < start + 2) {
      const type = typeAt(++labelAt);
      label = labelIn(cells[labelAt]);
      // A loss may be partial or total, and then the word is a fact like any other.
      if (label && type?.kind === 'text' && (type.choices || (labelAt > first && !label.isNeverAName)))
        label = undefined;
    }
    const names = typeAt(0);
    const lacksName =
      first > 0 && this.#sums.isAlwaysFilled(0) && (!names || (names.kind === 'text' && !names.choices));
    if (!label && !lacksName && !cells.sumsItsColumn) return undefined;

    const amounts = new Map<number, Amount>();
    let hasDetails = false;
    let hasOwnDetails = false;
    const differs = (at: number) => cellText(cells[at]) !== cellText(this.#sums.lastRow[at]);
    cells.forEach((cell, at) => {
      if (isBlank(cell) || (label && at === labelAt) || /^\s*[-–—]+\s*$/.test(cellText(cell))) return;
      const amount = label && at < labelAt && at >= start ? undefined : amountIn(cell);
      if (amount) amounts.set(at, amount);
      hasDetails ||= !amount;
      hasOwnDetails ||= !amount && differs(at);
    });
    if (!label && hasDetails && !cells.sumsItsColumn) return undefined;
    const hasGap = this.#sums.hasGap(cells);
    const isLabelFirst = labelAt === first;
    const hasOwnId = !!label && start < labelAt && differs(start);
    return { index, line, label, amounts, isLabelFirst, hasOwnId, hasDetails, hasOwnDetails, hasGap };
  }

  #classify(candidate: Candidate): 'totals' | 'ambiguous' | undefined {
    const { label, amounts, isLabelFirst, hasOwnId, hasDetails, hasOwnDetails, hasGap } = candidate;
    const now = this.#sums.soFar();
    const fits = this.#groupStarts.map((from) => addsUp(candidate, from, now));
    const mayBeName = !hasGap && !!label && !label.isAlone && !label.isNeverAName;
    // A case can have any name, and "average" or "all good" is a likely one. Skipping a case would hide its failure.
    if (this.#areKept) {
      const mayBeCase = mayBeName || hasDetails || label?.isAverage || this.#sums.rows < 2;
      return fits.includes('yes') && !mayBeCase ? 'totals' : undefined;
    }
    if (mayBeName && hasOwnDetails) return fits.includes('yes') && !hasOwnId ? 'ambiguous' : undefined;
    if (fits.includes('yes')) return hasOwnId && !hasGap && !label?.isNeverAName ? 'ambiguous' : 'totals';
    if (!label) return undefined;
    if (label.isNeverAName && (hasGap || (isLabelFirst && !hasDetails))) return 'totals';
    if (label.isAlone && !hasOwnId && fits.includes('partly')) return isLabelFirst && hasGap ? 'totals' : 'ambiguous';
    if (!isLabelFirst) return undefined;
    if (label.isAverage) return label.isAlone && !hasDetails ? 'ambiguous' : undefined;
    // A total that is out of date, or that counts rows which were filtered out, is still no smaller than its parts.
    const isLarge = amounts.size > 0 && this.#sums.areLargest(amounts);
    if (!label.isAlone) return hasGap && isLarge && !hasDetails ? 'ambiguous' : undefined;
    if (hasGap && !hasDetails && (isLarge || amounts.size === 0)) return 'totals';
    return hasGap || (isLarge && !hasDetails) ? 'ambiguous' : undefined;
  }

  #judgeByRowsBelow(waiting: { candidate: Candidate; from: Sums } | undefined): void {
    if (!waiting?.candidate.isLabelFirst || this.#areKept) return;
    const now = this.#sums.soFar();
    if (now.rows - waiting.from.rows > 1 && addsUp(waiting.candidate, waiting.from, now) === 'yes')
      this.#leaveOut(waiting.candidate);
  }

  #leaveOut(candidate: Candidate): void {
    this.#totals.set(candidate.index, placeOf(candidate));
    this.#ambiguous.delete(candidate.index);
    this.#namedLikeTotals.delete(candidate.index);
  }
}

const placeOf = ({ line, label }: Candidate): string => `${line}${label ? ` (${quoted(label.text)})` : ''}`;
