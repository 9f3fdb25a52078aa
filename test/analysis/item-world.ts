/** Random rules with blocks, dates and `require`, over facts that are few enough to try them all. */
import fc from 'fast-check';
import { compile } from '../../src/index.ts';
import { combinations } from './small-world.ts';

/** The rules compare dates only with the first days of 2026 and 2027, so these three stand for all. */
const DAYS = ['2025-06-01', '2026-06-01', '2027-06-01'];

/** How many items of a list `allFacts` goes up to, which is also how many the solver follows inside another list. */
export const SHORT = 2;

const listsUpTo = (length, items) =>
  length === 0 ? [[]] : [[], ...items.flatMap((item) => listsUpTo(length - 1, items).map((rest) => [item, ...rest]))];

const PARTS = combinations({ m: [0, 1] });
const LINES = {
  flat: combinations({ n: [0, 1, 2], k: [false, true] }),
  nested: combinations({ n: [0, 1], parts: listsUpTo(SHORT, PARTS) }),
};

/** Makes choices from a list of random numbers, so that changing one number changes little of the rules. */
function chooser(rolls) {
  let at = 0;
  const below = (count) => rolls[at++ % rolls.length] % count;
  const pick = (...options) => {
    const option = options[below(options.length)];
    return typeof option === 'function' ? option() : option;
  };
  return { below, pick, maybe: (text, odds = 3) => (below(odds) === 0 ? pick(text) : '') };
}

const indented = (lines) => lines.filter(Boolean).map((line) => `  ${line}`);

function rulesFrom({ rolls, isNested, isDated, isShort }) {
  const { below, pick, maybe } = chooser(rolls);
  let count = 0;
  const numberIn = (names) => pick(...names, ...names, () => String(below(3)));
  const test = ({ numbers, tests }) =>
    pick(
      () => `${pick(...numbers)} ${pick('<', '<=', '>', '=', '!=')} ${numberIn(numbers)}`,
      () => `${pick(...numbers)} ${pick('>', '=')} ${below(3)}`,
      () => `${pick('', 'not ')}${pick(...tests)}`,
    );
  const value = (scope) =>
    pick(
      () => String(below(3)),
      () => numberIn(scope.numbers),
      () => `${pick(...scope.numbers)} ${pick('+', '-')} ${numberIn(scope.numbers)}`,
      () => `min(${pick(...scope.numbers)}, ${numberIn(scope.numbers)})`,
      () => pick(`2 / ${scope.numbers[0]}`, ...scope.numbers),
    );
  const rule = (scope, conclusion, overrides = '') => [
    `rule r${++count}`,
    ...indented([
      isDated && maybe(() => `in force ${pick('from 2026-01-01', 'to 2026-12-31', 'from 2027-01-01')}`),
      below(5) > 0 && `when ${test(scope)}`,
      `then ${conclusion()}`,
      overrides,
    ]),
  ];
  const exception = () => maybe(`overrides r${count}`, 2);
  const concluding = (name, scope) => {
    const set = () => `${name} = ${value(scope)}`;
    const fallback = () => (below(3) > 0 ? [`default ${set()}`] : []);
    return pick(
      () => [`define ${set()}`],
      () => [...rule(scope, set), ...rule(scope, set, exception()), ...fallback()],
      () => ['first match', ...indented([...rule(scope, set), ...rule(scope, set)]), ...fallback()],
    );
  };
  const adding = (name, scope) => {
    const add = () => `add ${value(scope)} to ${name}`;
    return [...rule(scope, add), ...(below(2) === 0 ? rule(scope, add, exception()) : [])];
  };
  const heading = (item, list, scope) => {
    const key = () => `${pick(...scope.numbers, scope.tests[0])}${pick('', ' descending')}`;
    const order = maybe(() => ` order by ${key()}${maybe(() => `, ${key()}`)}`, 2);
    return `for each ${item} in ${list}${maybe(() => ` where ${test(scope)}`)}${order}`;
  };
  const wider = (scope, ...numbers) => ({ ...scope, numbers: [...scope.numbers, ...numbers] });
  const earlier = (item, field) =>
    pick(
      `sum(other.${field} for other in before(${item}))`,
      `count(other for other in before(${item}) where other.${field} > 0)`,
      `count(other for other in before(${item}) where other.${field} = ${item}.${item === 'part' ? 'm' : 'n'})`,
      `(if position(${item}) = 1 then 0 else first(before(${item})).${field})`,
    );

  const given = { numbers: ['line.n', ...(isDated ? ['cap'] : [])], tests: isNested ? ['p'] : ['line.k', 'p'] };
  const placed = wider(given, 'position(line)', earlier('line', 'n'), 'sum(each.n for each in lines)');
  const part = { numbers: ['part.m', 'line.n'], tests: ['p'] };
  const isBuilt = below(4) === 0;
  const inner = () => [
    ...(isBuilt
      ? [`define line.pieces = [{m: ${pick('each.m', 'line.n', 'position(line)')}} for each in line.parts]`]
      : []),
    heading('part', isBuilt ? 'line.pieces' : 'line.parts', part),
    ...indented([
      'output part.c: number',
      ...concluding('part.c', wider(part, 'position(part)', earlier('part', pick('m', 'c')))),
      ...adding(
        pick('line.extra', 'total'),
        wider(part, 'part.c', 'position(line)', 'sum(each.m for each in line.parts)'),
      ),
      ...rule(part, () => 'add 1 to line.extra'),
    ]),
  ];
  const first = [
    heading('line', 'lines', given),
    ...indented([
      ...(isNested ? inner() : []),
      ...concluding('line.a', isNested ? wider(placed, 'line.extra') : placed),
      `output line.b: ${pick('number', 'number', 'optional number', 'number from 0')}`,
      ...concluding('line.b', wider(given, 'line.a', earlier('line', 'b'), earlier('line', pick('a', 'b')))),
      ...adding('total', wider(given, 'line.a', 'line.b')),
      ...(below(3) === 0 ? rule(given, () => 'add line.n to marks') : []),
    ]),
  ];
  const again = () => [
    `for each one in lines where one.n = ${below(2)}`,
    ...indented(
      pick(
        () => rule({ numbers: ['one.n'], tests: ['p'] }, () => `one.a = ${below(3)}`, maybe('overrides r1')),
        () => adding('total', { numbers: ['one.n', 'position(one)'], tests: ['p'] }),
      ),
    ),
  ];
  const row = { numbers: ['row.n'], tests: ['p'] };
  const built = () => [
    `define rows = [{n: ${pick('each.n', 'each.b', '2 / each.n')}} for each in lines${maybe(() => ` where each.${pick('n', 'b')} > 0`, 2)}]`,
    heading('row', 'rows', row),
    ...indented([
      'output row.d: number',
      ...concluding('row.d', wider(row, 'position(row)', earlier('row', 'd'))),
      ...(below(2) === 0 ? adding('total', row) : []),
    ]),
  ];
  const body = [...first, ...(below(3) === 0 ? again() : []), ...(below(4) === 0 ? built() : [])];
  return [
    'knowledge base small',
    ...indented([isDated && 'as of day']),
    'record Part\n  m: whole number from 0 to 1',
    'record Line',
    ...indented(isNested ? ['n: whole number from 0 to 1', 'parts: list of Part'] : ['n: whole number from 0 to 2']),
    ...indented([!isNested && `k: boolean${maybe('\n    assume true')}`]),
    `input p: boolean${maybe('\n  assume false')}`,
    'input lines: list of Line',
    isDated && 'input day: date',
    'output total: number',
    'output summary: optional number',
    body.some((line) => line.includes('marks')) && 'output marks: list of number',
    isDated && `define cap${maybe(' = 0', 2)}\n  from 2026-01-01: 1\n  from 2027-01-01: 2`,
    ...body,
    'define chosen = [each for each in lines where each.n > 0]',
    'define b_of(item: Line) = item.b',
    `define summary = ${pick('sum(each.b for each in chosen)', 'first(chosen).b', 'max(b_of(each) for each in lines)', 'first(each.b for each in lines order by each.n descending)', 'item(chosen, 2).b', '0')}`,
    maybe(() => {
      const condition = pick(
        'p',
        'count(lines) != 1',
        'all(each.n > 0 for each in lines)',
        'sum(each.n for each in lines) < 2',
      );
      return `require "Some" ${isDated ? pick(condition, 'day >= 2026-01-01') : condition}`;
    }, 2),
    isShort && `require "Few lines" count(lines) <= ${SHORT}`,
    isShort && isNested && `require "Few parts" all(count(each.parts) <= ${SHORT} for each in lines)`,
    maybe(() => `ensure "Promise" ${pick('total >= 0', 'total < 6', 'all(each.b != 3 for each in lines)')}`),
  ]
    .filter(Boolean)
    .join('\n');
}

/** The rules that a plan stands for, with every set of facts whose lists are short. Undefined if they have errors. */
export function worldOf(plan) {
  const source = `${rulesFrom(plan)}\n`;
  const { kb } = compile(source);
  const lines = listsUpTo(SHORT, LINES[plan.isNested ? 'nested' : 'flat']);
  const allFacts = combinations({ p: [false, true], lines, ...(plan.isDated && { day: DAYS }) });
  return kb && { plan, source, kb, json: kb.toJSON(), allFacts };
}

/** The same plan with one choice made differently, for a second version of the rules over the same inputs. */
export const edited = (plan, at) => {
  const place = at % plan.rolls.length;
  return { ...plan, rolls: plan.rolls.with(place, plan.rolls[place] + 1) };
};

/** With `isShort`, a `require` refuses longer lists, so `allFacts` has all the facts that there are. */
export const itemWorlds = (isShort) =>
  fc
    .record({
      rolls: fc.array(fc.noBias(fc.nat(99_999)), { minLength: 120, maxLength: 120 }),
      isNested: fc.constantFrom(false, false, true),
      isDated: fc.constantFrom(false, false, true),
      isShort: fc.constant(isShort),
    })
    .map(worldOf)
    .filter(Boolean);

/** Facts for a world with lists of up to `most` items. With `mayLack`, some of them are unknown. */
export function factsFor({ plan }, most, mayLack = false) {
  const fact = (arbitrary) =>
    mayLack ? fc.oneof({ arbitrary, weight: 5 }, { arbitrary: fc.constant({ $unknown: true }), weight: 1 }) : arbitrary;
  const list = (item, maxLength) => fact(fc.array(fact(item), { maxLength, size: 'max' }));
  const line = plan.isNested
    ? { n: fact(fc.nat(1)), parts: list(fc.record({ m: fact(fc.nat(1)) }), most > 4 ? 4 : SHORT) }
    : { n: fact(fc.nat(2)), k: fact(fc.boolean()) };
  return fc.noBias(
    fc.record({
      p: fact(fc.boolean()),
      lines: list(fc.record(line), most),
      ...(plan.isDated && { day: fact(fc.constantFrom(...DAYS)) }),
    }),
  );
}
