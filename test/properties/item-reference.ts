/**
 * The meaning of blocks, dates, `assume` and `require`, on top of `reference.ts`. It has no plan and no order of work:
 * each value is a getter, which works itself out when it is first read.
 */
import { ASSUMED, type Block, DATES, type ItemSketch, variablesOf } from './item-sketch.ts';
import {
  added,
  all,
  chosen,
  evaluate,
  FAILED,
  groupsOf,
  isGap,
  keysOf,
  offersFor,
  sorted,
  truth,
  UNKNOWN,
  verdictOn,
  worst,
} from './reference.ts';
import { TOTALS } from './sketch.ts';

function lazily(holder: object, name: string, work: () => unknown): void {
  let known: [unknown] | undefined;
  const get = () => {
    known ??= [work()];
    return known[0];
  };
  Object.defineProperty(holder, name, { get, configurable: true });
}

/** The facts with each assumed one put in, as a copy. */
export function withAssumed({ assumes }: ItemSketch, facts) {
  const assuming = (name: string) => (assumes ? { [name]: ASSUMED[name] } : {});
  const bags = facts.bags?.map((bag) => ({
    ...assuming('fragile'),
    ...bag,
    parts: bag.parts?.map((part) => ({ ...assuming('size'), ...part })),
  }));
  return { ...assuming('y'), ...facts, bags };
}

const withItem = (scope, name: string, item) => Object.create(scope, { [name]: { value: item } });
const listOf = (item: string, scope) =>
  (item === 'line' ? scope.bags : isGap(scope.line) ? scope.line : scope.line.parts) ?? UNKNOWN;

/** The items that stand ahead of the block's present one. */
function ahead({ item, where, order }: Block, scope) {
  const list = listOf(item, scope);
  if (isGap(list)) return list;
  const entries = list
    .map((each) => {
      const inner = withItem(scope, item, each);
      return { each, kept: where ? truth(evaluate(where, inner)) : true, keys: keysOf(order, inner) };
    })
    .filter(({ kept }) => kept !== false);
  const unplaced = entries.filter(({ keys }) => worst(keys));
  const gaps = unplaced.flatMap(({ kept, keys }) => [kept, ...keys]);
  // Without an order, the items keep that of the list, and an open `where` ahead is still waited for.
  const inOrder = unplaced.length > 0 ? entries : sorted(entries, order);
  const earlier = inOrder.slice(
    0,
    Math.max(
      0,
      inOrder.findIndex(({ each }) => each === scope[item]),
    ),
  );
  return worst([...gaps, ...earlier.map(({ kept }) => kept)]) ?? earlier.map(({ each }) => each);
}

/** The scope with `before` and `position` as these blocks have them. They are those of the block's item, whatever hides it. */
function inside(chain: Block[], scope) {
  const inner = Object.create(scope);
  for (const block of chain) {
    lazily(inner, `before(${block.item})`, () => ahead(block, scope));
    lazily(inner, `position(${block.item})`, () => {
      const before = inner[`before(${block.item})`];
      return isGap(before) ? before : before.length + 1;
    });
  }
  return inner;
}

const isInForce = ({ from = '0', to = '9' } = {}, { day }) =>
  (from === '0' && to === '9') || (day ? day >= from && day <= to : UNKNOWN);
const passes = (chain: Block[], scope) => all(chain.map(({ where }) => (where ? evaluate(where, scope) : true)));
const workedOut = (by) => ({ is: 'worked out', by });

/** The statements of the case and of every block, each with the blocks around it. */
function placesIn({ statements, blocks }: ItemSketch) {
  const within = (block: Block, around: Block[]) => [
    { chain: [...around, block], statements: block.statements },
    ...block.inner.flatMap((inner) => within(inner, [...around, block])),
  ];
  return [{ chain: [], statements }, ...blocks.flatMap((block) => within(block, []))];
}

/** The rules for a variable in the blocks that have this item, or among those of the case. `where` and `in force` are further conditions. */
function rulesFor(variable: string, item: string | undefined, places) {
  const concludes = (group) => group.some(({ gives }) => gives.some((given) => given.variable === variable));
  return places
    .filter(({ chain }) => chain.at(-1)?.item === item)
    .flatMap(({ chain, statements }) =>
      groupsOf({ statements })
        .filter(concludes)
        .map((group) =>
          group.map(({ when, gives, inForce, ...rule }) => ({
            ...rule,
            when: workedOut(
              (scope) =>
                passes(chain, scope) !== false &&
                all([passes(chain, scope), isInForce(inForce, scope), evaluate(when, inside(chain, scope))]),
            ),
            // A rule that leaves the item out gives it no value, and must not ask what is before it.
            gives: gives.map(({ variable, value }) => ({
              variable,
              value: workedOut((scope) =>
                passes(chain, scope) === false ? null : evaluate(value, inside(chain, scope)),
              ),
            })),
          })),
        ),
    );
}

/** What the rules of a block add for each item of its list. For a list that is unknown, any rule may apply to some item. */
function additions(variable: string, item: string, places, scope) {
  const [list, groups] = [listOf(item, scope), rulesFor(variable, item, places)];
  if (!isGap(list)) return list.flatMap((each) => offersFor(variable, groups, withItem(scope, item, each)).offers);
  const alone = groups.map((group) => group.map((rule) => ({ ...rule, overrides: [] })));
  const { offers } = offersFor(variable, alone, withItem(scope, item, list));
  return offers.map(({ counts, value }) => ({ counts: all([list, counts]), value }));
}

function settled(variable: string, item: string | undefined, places, scope) {
  if (variable in TOTALS) return added(variable, additions(variable, item ? 'part' : 'line', places, scope));
  const { offers, oneWillApply } = offersFor(variable, rulesFor(variable, item, places), scope);
  const byDefault = places.flatMap(({ chain, statements }) =>
    statements
      .filter((each) => each.is === 'default' && each.variable === variable && passes(chain, scope) !== false)
      .map(({ value }) => ({ applies: passes(chain, scope), value: evaluate(value, inside(chain, scope)) })),
  );
  const [{ applies, value } = { applies: true, value: null }] = byDefault;
  return chosen(offers, oneWillApply ? [] : applies === true || value === null ? [value] : [applies, value]);
}

/** Whether a `where` keeps every rule from the parts of this line, whatever they are. */
function areLeftOut(places, line): boolean {
  const forParts = places.filter(
    ({ chain, statements }) => chain.at(-1)?.item === 'part' && statements.some(givesPart),
  );
  return forParts.length > 0 && forParts.every(({ chain }) => passes(chain, withItem(line, 'part', UNKNOWN)) === false);
}

const givesPart = (statement): boolean => JSON.stringify(statement).includes('"variable":"part.');

function capOn(day: string | undefined, [base = FAILED, ...dated]) {
  // With the date unknown each value may be the one, and so may none at all.
  return day ? [base, ...dated][DATES.filter((date) => date <= day).length] : UNKNOWN;
}

/** The outcome of each output by its path, and whether the requirement holds: true, false or open. */
export function referenceItemDecision(sketch: ItemSketch, given) {
  const facts = withAssumed(sketch, given);
  const places = placesIn(sketch);
  const scope = { ...facts, cap: capOn(facts.day, sketch.cap) };
  const outcomes = new Map();
  const conclude = (holder: object, item: string | undefined, within, prefix: string) => {
    for (const variable of [...variablesOf(item), ...(item === 'line' ? ['line.carried'] : [])]) {
      const field = variable.split('.').at(-1);
      lazily(holder, field, () => settled(variable, item, places, within));
      if (field !== 'carried') outcomes.set(prefix + field, () => holder[field]);
    }
  };
  conclude(scope, undefined, scope, '');
  if (!facts.bags) outcomes.set('bags', () => UNKNOWN);
  facts.bags?.forEach((bag, at) => {
    const [path, line] = [`bags[${at + 1}].`, withItem(scope, 'line', bag)];
    conclude(bag, 'line', line, path);
    if (!bag.parts) outcomes.set(`${path}parts`, () => (areLeftOut(places, line) ? null : UNKNOWN));
    for (const [index, part] of (bag.parts ?? []).entries())
      conclude(part, 'part', withItem(line, 'part', part), `${path}parts[${index + 1}].`);
  });
  const holds = sketch.requirement ? truth(evaluate(sketch.requirement, scope)) : true;
  return {
    requirement: holds === UNKNOWN ? 'open' : holds === true,
    verdicts: Object.fromEntries([...outcomes].map(([path, read]) => [path, verdictOn(read())])),
  };
}
