/** Fields that need each other through `before`, which the engine settles item by item. */
import type { Program } from '../../engine/evaluation/program.ts';
import type { ItemCycle } from '../../kb/item-cycles.ts';
import { MAX_MAGNITUDE } from '../../kb/limits.ts';
import type { Type } from '../../kb/model.ts';
import {
  and,
  anyOf,
  bySerial,
  FALSE,
  isConstant,
  le,
  lt,
  not,
  numberIn,
  or,
  partsOfAll,
  type Sort,
  type Term,
  TRUE,
  ZERO,
} from '../solver/terms.ts';
import type { ExpressionEncoder } from './expressions.ts';
import { numberFits } from './fit.ts';
import type { SymbolicGroup, SymbolicItem } from './items.ts';
import { roundedSize, sizeOf, withSize } from './precision.ts';
import { type Body, fingerprint, type Sym, termsIn } from './symbolic.ts';
import { belongTo, freeTerm, gapIn, markAsItem } from './unseen.ts';

/** What is known of a field of the items ahead of a typical one, while the cycle is being encoded. */
export type EarlierValue = (item: SymbolicItem, variable: string) => Sym;

export interface CycleHost {
  program: Program;
  encoder: ExpressionEncoder;
  /** Settles the fields of the cycle for one item afresh, and gives those of the item and of the items inside it. */
  settle(item: SymbolicItem, earlier?: EarlierValue): { variable: string; value: Sym }[];
  isInBlock(item: SymbolicItem): Term;
  /** The same only for cycles whose rules say the same. */
  meaning: string;
}

/** What may be the case with the earlier items' fields. */
interface Allowance {
  key: string;
  /** Where one of them may have a gap, or lack a value that calculations need. */
  isBroken: Term;
  cause: Term;
  /** Their numbers may have grown so long that the engine has rounded them. */
  mayBeRounded: boolean;
}

/** Having no value is usual for a flag or a reason, and harms nothing that reads one. */
const needsValue = ({ kind, optional }: Type): boolean => !optional && kind !== 'boolean' && kind !== 'text';

function anyValueOf(type: Type, name: string, identity: Term, program: Program, allowance: Allowance): Sym {
  const { key, isBroken, cause, mayBeRounded } = allowance;
  const free = (sort: Sort, role: string, lawsOf: (term: Term) => Term[] = () => []) => {
    const term = freeTerm(sort, `earlier ${name} ${role} ${key}`, [identity]);
    term.laws ??= lawsOf(term);
    belongTo(identity, [term]);
    return term;
  };
  const inner = (part: Type, step: string) => anyValueOf(part, `${name}${step}`, identity, program, allowance);
  const bodyOf = (): Body => {
    switch (type.kind) {
      case 'open':
        return { kind: 'nothing' };
      case 'text':
        return { kind: 'text', term: free('Text', 'text'), spelling: free('Real', 'spelling') };
      case 'number': {
        const term = free('Real', 'value', (value) => [numberFits(type, value)]);
        return { kind: 'number', term: mayBeRounded ? withSize(term, roundedSize(MAX_MAGNITUDE)) : term };
      }
      case 'boolean':
      case 'date':
      case 'datetime':
        return {
          kind: type.kind,
          term: free(({ boolean: 'Bool', date: 'Int', datetime: 'Real' } as const)[type.kind], 'value'),
        };
      case 'list': {
        const item = inner(type.item, '[]');
        markAsItem(item);
        const unseen = free('Int', 'unseen', (count) => [le(ZERO, count)]);
        return { kind: 'list', members: [{ present: free('Bool', 'has'), item }], unseen };
      }
      case 'record': {
        // It may be an item of any list.
        const concluded = (field: string) => {
          const found = [...program.variables.values()].find((each) => each.list && each.field === field);
          const loose = { ...allowance, isBroken: TRUE };
          return anyValueOf(found?.variable.type ?? { kind: 'open' }, `${name}.${field}`, identity, program, loose);
        };
        const fields = new Map(type.fields.map((field) => [field.name, inner(field.type, `.${field.name}`)]));
        return { kind: 'record', fields, item: { identity: free('Int', 'item'), concluded } };
      }
    }
  };
  const none = and(needsValue(type) ? isBroken : TRUE, free('Bool', 'none'));
  return { gap: and(isBroken, free('Bool', 'gap')), cause, none, body: bodyOf() };
}

/**
 * Whether these values multiply or divide any of `earlier`, or are rounded. Sums alone stay exact: each is charged steps
 * by its digits, so even a figure that doubles with every item meets the limit of steps long before it would be rounded.
 */
function mayGrow(values: readonly Sym[], identity: Term): boolean {
  const terms = values.flatMap(termsIn);
  const parts = [...partsOfAll(terms)].sort(bySerial);
  const carried = new Set<Term>();
  const isWholeConstant = (term: Term) => isConstant(term) && !!numberIn(term)?.abs().lte(1) && term.sort === 'Int';
  for (const term of parts) {
    const isCarried =
      term.op === 'variable' ? partsOfAll([term]).has(identity) : term.args.some((arg) => carried.has(arg));
    if (!isCarried || term.sort === 'Bool' || term.sort === 'Text') continue;
    const isScaling =
      term.op === '*' ? !term.args.some(isWholeConstant) : term.op === '/' || term.op.startsWith('opaque');
    if (isScaling) return true;
    carried.add(term);
  }
  const isNumber = ({ sort }: Term) => sort === 'Int' || sort === 'Real';
  return terms.filter(isNumber).some((term) => sizeOf(term).rounded !== FALSE || sizeOf(term).others > 0);
}

/**
 * By induction: if no item is broken while those ahead of it are sound, then none is. The search tries to prove that
 * through the `itemTest` of the number of broken items. All else about the earlier items' fields is left free.
 */
function settleTypical(group: SymbolicGroup, host: CycleHost): void {
  const { program, encoder } = host;
  const typeOf = (variable: string) => program.variable(variable).variable.type;
  const settleAll = (allowance: Allowance) =>
    group.typical.map((item) => ({
      item,
      fields: host.settle(item, ({ identity }, name) => anyValueOf(typeOf(name), name, identity, program, allowance)),
    }));

  const sound = { key: '', isBroken: FALSE, cause: ZERO, mayBeRounded: false };
  const { result: trials, key: read } = encoder.noteReads(() => settleAll(sound));
  const values = trials.flatMap(({ fields }) => fields.map(({ value }) => value));
  const breaks = trials.map(({ item, fields }) => {
    const flaws = fields.map(({ variable, value }) => isFlawed(typeOf(variable), value));
    return and(host.isInBlock(item), anyOf(flaws));
  });
  const meaning = `${host.meaning} ${read()} ${values.map(fingerprint)}`;
  const broken = freeTerm('Int', `broken ${meaning}`, group.identities);
  broken.itemTest ??= anyOf(breaks);
  settleAll({
    key: broken.id,
    isBroken: anyOf(breaks) === FALSE ? FALSE : lt(ZERO, broken),
    cause: values.map(gapIn).find(({ gap }) => gap !== FALSE)?.cause ?? ZERO,
    mayBeRounded: trials.some(({ item, fields }) =>
      mayGrow(
        fields.map(({ value }) => value),
        item.identity,
      ),
    ),
  });
}

function isFlawed(type: Type, { gap, none, body }: Sym): Term {
  let inside: Term[] = [];
  if (type.kind === 'list' && body.kind === 'list') inside = body.members.map(({ item }) => isFlawed(type.item, item));
  if (type.kind === 'record' && body.kind === 'record')
    inside = type.fields.map((field) =>
      body.fields.has(field.name) ? isFlawed(field.type, body.fields.get(field.name) as Sym) : TRUE,
    );
  return or(gap, needsValue(type) ? none : FALSE, and(not(none), anyOf(inside)));
}

/** Settles the fields of a cycle for the items of one list. */
export function settleItemByItem({ block }: ItemCycle, group: SymbolicGroup, host: CycleHost): void {
  // The facts decide the order. Each round makes one more item right, whichever that is.
  const rounds = block.order ? group.exact.length : 1;
  for (let round = 0; round < rounds; round++) for (const item of group.exact) host.settle(item);
  if (group.standIn) host.settle(group.standIn);
  if (group.typical.length > 0) settleTypical(group, host);
}
