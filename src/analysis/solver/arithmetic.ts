import {
  apply,
  bySerial,
  Exact,
  eq,
  ite,
  le,
  number,
  numberIn,
  ONE,
  type Term,
  TRUE,
  truth,
  widest,
  ZERO,
} from './terms.ts';

/** Constants are folded without any rounding. Only a division would go on to this many digits. */
const Unlimited = Exact.clone({ precision: 1e9 });

export function sumOf(terms: readonly Term[]): Term {
  let fixed = ZERO;
  const args: Term[] = [];
  for (const term of terms) {
    const value = numberIn(term);
    if (value) fixed = number(Unlimited.add(value, numberIn(fixed) ?? 0));
    else args.push(term);
  }
  args.sort(bySerial);
  if (fixed.id !== '0' || args.length === 0) args.push(fixed);
  return args.length === 1 ? (args[0] as Term) : apply(widest(args), '+', args);
}

export const plus = (...terms: Term[]): Term => sumOf(terms);

export const countTrue = (tests: readonly Term[]): Term => sumOf(tests.map((test) => ite(test, ONE, ZERO)));

export function times(a: Term, b: Term): Term {
  const [x, y] = [numberIn(a), numberIn(b)];
  if (x && y) return number(Unlimited.mul(x, y));
  const [first, second] = a.serial < b.serial ? [a, b] : [b, a];
  if (first.id === '0') return ZERO;
  return first.id === '1' ? second : apply(widest([a, b]), '*', [first, second]);
}

export const scaled = (factor: number | string, term: Term): Term => times(number(factor), term);
export const negated = (term: Term): Term => scaled(-1, term);
export const minus = (a: Term, b: Term): Term => plus(a, negated(b));
export const absolute = (term: Term): Term => ite(le(ZERO, term), term, negated(term));

/** The caller must rule out a divisor of zero. */
export function dividedBy(a: Term, b: Term): Term {
  const [x, y] = [numberIn(a), numberIn(b)];
  if (y?.isZero()) return ZERO;
  if (x && y) {
    const ratio = x.div(y);
    if (Unlimited.mul(ratio, y).eq(x)) return number(ratio);
  }
  return b.id === '1' ? a : apply('Real', '/', [a, b]);
}

export function floorOf(term: Term): Term {
  if (term.sort === 'Int') return term;
  const value = numberIn(term);
  if (value) return number(value.floor());
  // The solver is far better at dividing whole numbers than at rounding their quotient.
  const [a, b] = term.op === '/' ? term.args : [];
  const [x, y] = [a && numberIn(a), b && numberIn(b)];
  if (x && y) {
    const truncated = new Unlimited(x).divToInt(y);
    return number(x.isNeg() === y.isNeg() || truncated.times(y).eq(x) ? truncated : truncated.minus(1));
  }
  if (a?.sort === 'Int' && b?.sort === 'Int' && numberIn(b)?.gt(0)) return apply('Int', 'div', [a, b]);
  return apply('Int', 'to_int', [term]);
}

/** Rounded down, by a positive whole number. */
export const quotient = (term: Term, divisor: number): Term => floorOf(dividedBy(term, number(divisor)));
export const remainder = (term: Term, divisor: number): Term => minus(term, scaled(divisor, quotient(term, divisor)));

export function isWhole(term: Term): Term {
  if (term.sort === 'Int') return TRUE;
  const value = numberIn(term);
  return value ? truth(value.isInteger()) : eq(term, floorOf(term));
}
