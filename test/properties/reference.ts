/**
 * The meaning of rules, written for plainness from the language reference and sharing no code with the engine.
 * It works everything out again whenever it needs it, and knows only small whole numbers.
 */
import { apply, type Cell, type Facts, literal, path, type Rule, type Sketch, type Term, TOTALS } from './sketch.ts';

export const UNKNOWN = Symbol('unknown');
export const FAILED = Symbol('failed');
const CONFLICT = Symbol('conflict');

export const isGap = (value) => value === UNKNOWN || value === FAILED;
export const worst = (values) => [UNKNOWN, FAILED].find((gap) => values.includes(gap));
export const truth = (value) => (isGap(value) ? value : value === true);
const not = (value) => (isGap(value) ? value : value !== true);
export const all = (values) => (values.map(truth).includes(false) ? false : (worst(values) ?? true));
const any = (values) => (values.includes(true) ? true : (worst(values) ?? false));
const folded = (value) => (typeof value === 'string' ? value.toLowerCase() : value);
const same = (a, b) => folded(a) === folded(b);
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

const ON_NUMBERS = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b + 0,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  quotient: (a, b) => (b === 0 ? FAILED : Math.floor(a / b) + 0),
  mod: (a, b) => (b === 0 ? FAILED : a - b * Math.floor(a / b)),
  abs: Math.abs,
  min: Math.min,
  max: Math.max,
};

const onNumbers = (args, work) => worst(args) ?? (args.includes(null) ? FAILED : work(...args));

function applied(op: string, args) {
  const [a, b, c] = args;
  if (op === 'and') return all(args);
  if (op === 'or') return any(args);
  if (op === 'not') return not(a);
  if (op === 'if') return isGap(a) ? a : a === true ? b : c;
  if (op === '=') return worst(args) ?? same(a, b);
  if (op === '!=') return not(applied('=', args));
  if (op === 'is none') return worst(args) ?? a === null;
  if (op === 'is not none') return not(applied('is none', args));
  if (op === 'in') return worst(args) ?? b.some((item) => same(a, item));
  if (op === 'not in') return not(applied('in', args));
  if (op === 'between') return all([applied('>=', [a, b]), applied('<=', [a, c])]);
  return onNumbers(args, ON_NUMBERS[op]);
}

function gathered(op: string, entries) {
  if (op === 'any') return any(entries.map(({ kept, value }) => all([kept, value])));
  if (op === 'all') return all(entries.map(({ kept, value }) => any([not(kept), value])));
  const members = entries.filter(({ kept }) => kept !== false);
  const doubts = members.map(({ kept }) => kept);
  const values = members.map(({ value }) => value);
  if (op === 'count') return worst(doubts) ?? members.length;
  if (op === 'sum') return worst([...doubts, ...values]) ?? onNumbers(values, (...numbers) => sum(numbers));
  if (members.length === 0) return null;
  if (op === 'first') return worst(doubts.includes(true) ? doubts.slice(0, doubts.indexOf(true)) : doubts) ?? values[0];
  return worst([...doubts, ...values]) ?? onNumbers(values, ON_NUMBERS[op]);
}

export const keysOf = (order = [], scope = {}) => order.map(({ key }) => evaluate(key, scope) ?? FAILED);

/** By the last key first, since each sort keeps the order of ties. */
export const sorted = (entries, order = []) =>
  order.reduceRight((soFar, { descending }, at) => {
    const isBefore = (a, b) => folded((descending ? b : a).keys[at]) < folded((descending ? a : b).keys[at]);
    return soFar.toSorted((a, b) => (isBefore(a, b) ? -1 : Number(isBefore(b, a))));
  }, entries);

export function evaluate(term: Term, scope) {
  switch (term.is) {
    // Only a reference makes these, to evaluate a term in the block that it stands in.
    case 'worked out':
      return term.by(scope);
    case 'literal':
      return term.value;
    case 'path':
      return term.path.split('.').reduce((holder, name) => {
        if (holder === null || isGap(holder)) return holder;
        return holder[name] === undefined ? UNKNOWN : holder[name] === CONFLICT ? FAILED : holder[name];
      }, scope);
    case 'apply':
      return applied(
        term.op,
        term.args.map((arg) => evaluate(arg, scope)),
      );
    case 'over': {
      const list = evaluate(term.list, scope);
      if (isGap(list)) return list;
      const entries = list.map((item) => {
        const inner = Object.create(scope, { [term.item]: { value: item } });
        const kept = term.where ? truth(evaluate(term.where, inner)) : true;
        return { kept, value: evaluate(term.value, inner), keys: keysOf(term.order, inner) };
      });
      const members = entries.filter(({ kept }) => kept !== false);
      const gap = worst(members.flatMap(({ keys }) => keys));
      return gap ? worst([gap, ...members.map(({ kept }) => kept)]) : gathered(term.op, sorted(members, term.order));
    }
  }
}

function testOf(cell: Cell, column: Term): Term {
  if (cell.is === 'any') return literal(true);
  if (cell.is === 'compared') return apply(cell.op, column, literal(cell.value));
  return apply(cell.is === 'among' ? 'in' : 'not in', column, literal(cell.values));
}

/** Every rule in its `first match`; an ordinary rule is a group of one. */
export function groupsOf({ statements }: Pick<Sketch, 'statements'>): Rule[][] {
  return statements.flatMap((statement) => {
    if (statement.is === 'rule') return [[statement.rule]];
    if (statement.is === 'first match') return [statement.rules];
    if (statement.is === 'default') return [];
    const { variable } = statement;
    if (statement.is !== 'table') {
      return [[{ id: variable, when: literal(true), gives: [{ variable, value: statement.value }], overrides: [] }]];
    }
    const rows = statement.rows.map(({ cells, value }, row) => ({
      id: `${statement.id} ${row}`,
      when: apply('and', ...cells.map((cell, column) => testOf(cell, path(statement.columns[column])))),
      gives: [{ variable, value }],
      overrides: [],
    }));
    return statement.firstMatch ? [rows] : rows.map((row) => [row]);
  });
}

/** What each rule for a variable offers, and whether that counts. */
export function offersFor(variable: string, groups: Rule[][], scope) {
  const outranks = (rule: Rule, other: Rule): boolean =>
    groups.flat().some((next) => rule.overrides.includes(next.id) && (next === other || outranks(next, other)));
  const valueIn = (rule: Rule) => rule.gives.find((given) => given.variable === variable)?.value;
  const holds = (rule: Rule) => truth(evaluate(rule.when, scope));
  const applies = (rule: Rule) => {
    const group = groups.find((rules) => rules.includes(rule));
    return all([holds(rule), ...group.slice(0, group.indexOf(rule)).map((earlier) => not(holds(earlier)))]);
  };
  const rivals = groups.flat().filter(valueIn);
  const overridden = (rule: Rule) => any(rivals.filter((rival) => outranks(rival, rule)).map(applies));
  const offers = rivals.map((rule) => ({
    counts: all([applies(rule), not(overridden(rule))]),
    value: evaluate(valueIn(rule), scope),
  }));
  // In a `first match` it can be certain that one of the rules applies, though not yet which.
  const oneWillApply = groups.some((group) => {
    const possible = group.filter((rule) => applies(rule) !== false);
    return possible.every(valueIn) && possible.some((rule) => holds(rule) === true);
  });
  return { offers: offers.filter(({ counts }) => counts !== false), oneWillApply };
}

export function added(variable: string, offers) {
  const addsNothing = ({ value }) => JSON.stringify(value) === JSON.stringify(TOTALS[variable]);
  const telling = offers.filter((offer) => !addsNothing(offer));
  const values = telling.map(({ value }) => value);
  const gap = worst([...telling.map(({ counts }) => counts), ...values]);
  return gap ?? (variable === 'items' ? values.flat() : onNumbers(values, (...numbers) => sum(numbers)));
}

export function chosen(offers, fallback) {
  const firm = offers.filter(({ counts, value }) => counts === true && !isGap(value)).map(({ value }) => value);
  const doubtsAbout = (some) => some.flatMap(({ counts, value }) => [counts, value]);
  if (firm.length === 0) {
    const possible = [...offers.map(({ value }) => value), ...fallback];
    return worst(possible) || new Set(possible).size > 1 ? worst([...doubtsAbout(offers), ...fallback]) : possible[0];
  }
  if (firm.some((value) => !same(value, firm[0]))) return CONFLICT;
  const [present] = firm.sort();
  const threats = offers.filter(({ value }) => !same(value, present) || value < present);
  return worst(doubtsAbout(threats)) ?? present;
}

/** All that follows for the ring from outside it, if a rule needs no more than `enough` to hold. */
function closure(ring: string[], rules: Rule[], scope, enough) {
  const reached = Object.fromEntries(ring.map((member) => [member, new Set()]));
  const holds = (term: Term) => {
    if (term.is !== 'apply') return truth(evaluate(term, scope));
    const [left, right] = term.args;
    if (term.op === 'and' || term.op === 'or') return applied(term.op, term.args.map(holds));
    const isMember = left.is === 'path' && ring.includes(left.path);
    return isMember ? reached[left.path].has(evaluate(right, scope)) : truth(evaluate(term, scope));
  };
  for (const _ of rules) {
    for (const { when, gives } of rules) {
      if (enough(holds(when))) for (const { variable, value } of gives) reached[variable].add(evaluate(value, scope));
    }
  }
  return reached;
}

function settledRing(ring: string[], groups: Rule[][], scope) {
  const rules = groups.flat().filter(({ gives }) => ring.includes(gives[0].variable));
  const sure = closure(ring, rules, scope, (holds) => holds === true);
  const possible = closure(ring, rules, scope, (holds) => holds !== false);
  const clashes = (reached) => ring.some((member) => reached[member].size > 1);
  const settled = (member: string) => {
    if (clashes(sure)) return sure[member].size > 1 ? CONFLICT : FAILED;
    if (clashes(possible) || possible[member].size > sure[member].size) return UNKNOWN;
    return [...sure[member]][0] ?? null;
  };
  return Object.fromEntries(ring.map((member) => [member, settled(member)]));
}

const STATUS = new Map<unknown, string>([
  [UNKNOWN, 'undetermined'],
  [FAILED, 'failed'],
  [CONFLICT, 'conflict'],
  [null, 'none'],
]);

export const verdictOn = (value) => (STATUS.has(value) ? { status: STATUS.get(value) } : { status: 'decided', value });

export function referenceDecision(sketch: Sketch, facts: Facts) {
  const groups = groupsOf(sketch);
  const scope = { ...facts, ...settledRing(sketch.ring, groups, facts) };
  const names = Object.keys(sketch.variables);
  for (const variable of names.filter((name) => !sketch.ring.includes(name))) {
    const { offers, oneWillApply } = offersFor(variable, groups, scope);
    const fallback = sketch.statements.find((each) => each.is === 'default' && each.variable === variable);
    const otherwise = oneWillApply ? [] : [fallback ? evaluate(fallback.value, scope) : null];
    scope[variable] = variable in TOTALS ? added(variable, offers) : chosen(offers, otherwise);
  }
  return Object.fromEntries(names.map((name) => [name, verdictOn(scope[name])]));
}
