import { hasAssumptions, UNKNOWN_FACT } from '../../engine/facts/assumed.ts';
import { type FactPath, TOO_FAR, tooFarPastEnd, typeAt, valueAt, withValueAt } from '../../engine/facts/fact-paths.ts';
import { HornbookError } from '../../kb/errors.ts';
import { isRecord, type Json, type JsonObject, parseJson, setEntry } from '../../kb/json.ts';
import { markOf } from '../../kb/marks.ts';
import type { Field, Type } from '../../kb/model.ts';
import { sameText } from '../../kb/text.ts';
import { cached } from '../../util/cache.ts';
import { ticked } from '../../util/wording.ts';
import {
  CELL_ERROR,
  cellText,
  isBlank,
  isErrorCell,
  LOST_DIGITS,
  lostDigitsProblem,
  quoted,
  shortened,
  trimmed,
} from './cell-text.ts';
import { barePercentProblem, digitsOf, percentText } from './marked-numbers.ts';
import { matchNames, type NameMatch, pathText } from './names.ts';
import { type CellProblem, HOW_TO_SETTLE, type Settling } from './options.ts';
import {
  type LoosenedType,
  numberRead,
  readBoolean,
  readMoment,
  readNumber,
  readTextValue,
  type ScalarResult,
  typeMismatch,
  type ValueSource,
} from './scalars.ts';
import { ColumnUnits, type NamedField, toPercentPoints, WithUnit } from './units.ts';
import { numberReadings, unitIn } from './written-number.ts';

/** A value that cannot be read. `problem` is worded to follow the name in `at`, or stands alone if that is empty. */
interface ValueFault {
  at: string;
  value: string;
  problem: string;
  settledBy?: Settling | undefined;
}

export interface ReadFindings {
  faults: ValueFault[];
  ignored: string[];
}

/** Where a value stands: `at` as the person wrote it, and `column` as declared, without list positions. */
interface ValueLocation {
  at: string;
  column: string;
  /** Typed by a person or taken from a cell, where all is text, rather than from JSON or YAML. */
  typed: boolean;
  field?: NamedField | undefined;
  /** Whether it belongs to an optional record or a list item, which is absent if all its parts are blank. */
  isInOptional?: () => boolean;
}

export interface WrittenEntry {
  heading: string;
  path: FactPath;
  written: unknown;
}

const NO_VALUE = /^(none|null|n\/a|na|nan)$/i;
/** What programs write for a value that they lack, whatever the reason. */
const NOT_AVAILABLE = /^nan?$/i;
/** What people write in place of a code. Two items that both had it would seem to have the same code. */
const NO_CODE =
  /^(n\/a|n\.a\.?|none|null|nil|nothing|unknown|unavailable|missing|tb[acd]|(no|not|none|without) [a-z .#]+|[-–—.]+|\?+)$/i;
const NONE_OR_UNKNOWN =
  'can mean that there is none, or that it is not known; give the value, or leave it blank (null in JSON) if there is none';
const MAX_CACHED_KEY_LISTS = 200;

export const columnOf = ({ steps }: FactPath): string =>
  steps.length === 1 ? String(steps[0]) : pathText(steps.filter((step) => typeof step === 'string'));

export function problemOf({ at, value, problem, settledBy }: ValueFault): CellProblem {
  const message = at ? `${ticked(at)} ${problem}` : problem;
  if (!settledBy) return { column: at, value, message };
  return { column: at, value, message: `${message}; ${HOW_TO_SETTLE[settledBy]}`, settledBy };
}

const isAssuming = (field: NamedField | undefined, type: Type): boolean =>
  hasAssumptions([{ name: '', ...field, type } as Field]);

/** `{"$unknown": true}` keeps a fact from being assumed. YAML gives its `true` as text, and a cell the whole of it. */
const saysUnknown = (given: unknown): boolean =>
  typeof given === 'string'
    ? given[0] === '{' && /^\{\s*"\$unknown"\s*:\s*true\s*\}\s*$/.test(given)
    : isRecord(given) && String(given.$unknown) === 'true';

function meansNoValue(text: string, type: LoosenedType): boolean {
  if (type.declared) return meansNoValue(text, { ...type.declared, optional: true });
  if (type.kind === 'list') return meansNoValue(text, type.item);
  if (!NO_VALUE.test(text)) return false;
  // Among choices, NA may be a region and None a misplaced choice, so only a type that can be none takes them.
  return type.kind !== 'text' || (!!type.optional && !!type.choices?.every((choice) => !sameText(choice, text)));
}

/** Reads what people wrote into the plain data that `decide` takes, guided by the declared types. */
export class ValueReader {
  readonly #source: ValueSource;
  readonly #units = new Map<string, ColumnUnits>();
  readonly #matches = new WeakMap<readonly Field[], Map<string, NameMatch[]>>();

  constructor(source: ValueSource) {
    this.#source = source;
  }

  /** Gives undefined for a value that is refused. */
  value(given: unknown, type: LoosenedType, location: ValueLocation, findings: ReadFindings): Json | undefined {
    // JSON and YAML have null for no value, so their empty text is a text.
    if (given === '' && !location.typed && type.kind === 'text' && !type.choices) return '';
    if (isBlank(given)) return null;
    if (saysUnknown(given)) return { ...UNKNOWN_FACT };
    // One formatted cell is a list of one, and its item must be checked against the format.
    if (given instanceof WithUnit && type.kind === 'list') return this.value([given], type, location, findings);
    const unit = given instanceof WithUnit ? given.unit : undefined;
    const written = typeof given === 'string' ? trimmed(given) : given instanceof WithUnit ? given.number : given;
    const refuse = (problem: string, settledBy?: Settling) =>
      void findings.faults.push({ at: location.at, value: shortened(cellText(written), 200), problem, settledBy });
    if (typeof written === 'string' && meansNoValue(written, type)) {
      if (NOT_AVAILABLE.test(written) && (type.optional || location.isInOptional?.()))
        return refuse(`is ambiguous: ${quoted(written)} ${NONE_OR_UNKNOWN}`);
      if (!type.optional && !/^null$/i.test(written) && isAssuming(location.field, type))
        return refuse(`is ${quoted(written)}, which is not a value; give one, or leave it blank to have it assumed`);
      const said = () => `${ticked(location.column)}: ${quoted(written)} is read as a blank`;
      this.#source.conventions.addNote(`blank ${location.column}`, said);
      return null;
    }
    if (typeof written === 'string' && location.typed && type.kind === 'text' && type.exact && !type.choices) {
      if (LOST_DIGITS.test(written)) return refuse(lostDigitsProblem(written));
      if (type.optional && NO_CODE.test(written)) return refuse(`is ambiguous: ${quoted(written)} ${NONE_OR_UNKNOWN}`);
    }
    const { declared } = type;
    const bare = markOf(declared ?? type).unit === 'percent' && !unit && this.#checkBarePercent(written, location);
    if (bare) return refuse(bare);
    const strict = declared && this.#read(written, declared, location, findings);
    const isKept = strict && ('value' in strict || strict.settledBy);
    const reading = isKept ? strict : this.#read(written, type, location, findings);
    const wrongUnit = this.#checkUnit(written, unit, reading, declared ?? type, location);
    if (wrongUnit) return refuse(wrongUnit);
    if ('value' in reading) return reading.value;
    return refuse(reading.problem, reading.lacksCentury ? 'yearsFrom' : reading.settledBy);
  }

  /** Only zero is the same as a fraction and in percentage points. Data and rules, though, hold the fraction. */
  #checkBarePercent(written: unknown, { typed, column }: ValueLocation): string | undefined {
    const isText = typeof written === 'string';
    const readings = isText ? numberReadings(written) : { point: digitsOf(written) };
    const digits = readings.point ?? readings.comma;
    if (digits === undefined || readings.unit || Number(digits) === 0) return undefined;
    const { isLiteral, isHandWritten, conventions } = this.#source;
    const isData = !typed && !isText;
    if ((isData || isLiteral) && Math.abs(Number(digits)) <= 1) return undefined;
    const plain = digitsOf({ $decimal: digits }) ?? digits;
    if (!isData || isHandWritten) return barePercentProblem(shortened(plain));
    const said = () =>
      `${ticked(column)}: ${plain} is read as ${percentText(plain)}, as JSON gives a percentage as its fraction`;
    conventions.addNote(`fraction ${column}`, said);
    return undefined;
  }

  #checkUnit(
    written: unknown,
    shown: string | undefined,
    reading: ScalarResult,
    type: Type,
    { column, field }: ValueLocation,
  ) {
    if (type.kind !== 'number') return undefined;
    const units = cached(this.#units, column, () => new ColumnUnits(type, field ?? { name: '' }));
    const { row } = this.#source.conventions;
    const value = numberRead(reading);
    const text = cellText(written);
    if (shown)
      return units.check(row, shown === '%' ? `${toPercentPoints(Number(text))}%` : `${text} ${shown}`, value, shown);
    return units.check(row, text, value, unitIn(text));
  }

  #read(written: unknown, type: Type, location: ValueLocation, findings: ReadFindings): ScalarResult {
    if (isErrorCell(written) || (typeof written === 'string' && location.typed && CELL_ERROR.test(written))) {
      const text = cellText(written);
      if (!text.startsWith('=')) return { problem: `holds the spreadsheet error ${text}` };
      const cause =
        (isErrorCell(written) && written.cause) || 'without its result; open the workbook and save it again';
      return { problem: `holds the formula ${shortened(text)} ${cause}` };
    }
    switch (type.kind) {
      case 'boolean':
        return readBoolean(written, type);
      case 'number':
        return readNumber(written, type, location.column, this.#source);
      case 'text':
        return readTextValue(written, type);
      case 'date':
      case 'datetime':
        return readMoment(written, type, location.column, this.#source);
      case 'open':
        return typeMismatch(type, written);
    }
    if (typeof written === 'string' && /^[[{]/.test(written)) {
      try {
        return this.#read(parseJson(written), type, { ...location, typed: false }, findings);
      } catch (error) {
        if (!(error instanceof HornbookError)) throw error;
        return { problem: `is ${quoted(written)}, which is ${error.message}` };
      }
    }
    if (type.kind === 'list') return this.#list(written, type, location, findings);
    if (isRecord(written)) return { value: this.record(written, type.fields, findings, location) };
    return typeMismatch(type, written, `write it as JSON, like {"${type.fields[0]?.name}": …}`);
  }

  #list(
    written: unknown,
    type: Type & { kind: 'list' },
    location: ValueLocation,
    findings: ReadFindings,
  ): ScalarResult {
    const item: LoosenedType = type.item;
    const strict = item.declared ?? item;
    let items = Array.isArray(written) ? written : [written];
    const choices = strict.kind === 'text' ? strict.choices : undefined;
    if (typeof written === 'string' && location.typed && !choices?.some((choice) => sameText(choice, written))) {
      const unclear = item.kind === 'text' ? !choices && /[,;\n]/.test(written) : /^[^;]*\d,\d[^;]*$/.test(written);
      if (unclear) {
        return { problem: `is ambiguous: ${quoted(written)} can be one item or several; write the list as JSON` };
      }
      const commas = item.kind === 'text' || item.kind === 'number' || item.kind === 'boolean';
      if (item.kind !== 'text' || choices) items = written.split(/[;|\n]/.test(written) || !commas ? /[;|\n]/ : ',');
      items = items.filter((each) => !isBlank(each));
    }
    return {
      value: items.map(
        (each, at) => this.value(each, item, { ...location, at: `${location.at}[${at + 1}]` }, findings) ?? null,
      ),
    };
  }

  #match(fields: readonly Field[], keys: string[]): NameMatch[] {
    const known = this.#matches.get(fields) ?? new Map<string, NameMatch[]>();
    const shape = JSON.stringify(keys);
    const matches = known.get(shape) ?? matchNames(fields, keys);
    if (known.size < MAX_CACHED_KEY_LISTS) this.#matches.set(fields, known.set(shape, matches));
    return matches;
  }

  /** Reads an object whose keys are names, labels or paths. */
  record(
    written: Record<string, unknown>,
    fields: readonly Field[],
    findings: ReadFindings,
    parent?: ValueLocation,
  ): JsonObject {
    const keys = Object.keys(written).filter((key) => written[key] !== undefined);
    const entries: WrittenEntry[] = [];
    for (const [at, { path, fault }] of this.#match(fields, keys).entries()) {
      const key = keys[at] ?? '';
      const heading = parent?.at ? `${parent.at}.${key}` : key;
      if (path) entries.push({ heading, path, written: written[key] });
      else if (!fault) findings.ignored.push(heading);
      else if (!findings.faults.some(({ problem }) => problem === fault)) {
        findings.faults.push({ at: '', value: key, problem: fault });
      }
    }
    return this.gather(entries, fields, false, findings, parent?.column);
  }

  /** Reads each entry and puts it where its path leads. */
  gather(
    entries: WrittenEntry[],
    fields: readonly Field[],
    typed: boolean,
    findings: ReadFindings,
    prefix = '',
  ): JsonObject {
    const values: JsonObject = {};
    const parts: (WrittenEntry & { value: Json })[] = [];
    for (const entry of entries) {
      const { heading, path, written } = entry;
      const column = prefix ? `${prefix}.${columnOf(path)}` : columnOf(path);
      const isInOptional = () =>
        path.steps.some((_, at) => at > 0 && typeAt(fields, path.steps.slice(0, at))?.optional) ||
        path.steps.some((step) => typeof step === 'number');
      const location = { at: heading, column, typed, field: path.field, isInOptional };
      const value = this.value(written, path.field.type, location, findings);
      if (value === undefined) continue;
      if (path.steps.length === 1) setEntry(values, path.field.name, value);
      else parts.push({ ...entry, value });
    }
    return parts.length === 0 ? values : withParts(values, parts, fields, typed, findings);
  }
}

/** Puts the values of paths such as `bags[2].weight` into the records and lists that they belong to. */
function withParts(
  wholes: JsonObject,
  parts: (WrittenEntry & { value: Json })[],
  fields: readonly Field[],
  typed: boolean,
  { faults }: ReadFindings,
): JsonObject {
  const tooFar = tooFarPastEnd(
    wholes,
    parts.flatMap((part) => (part.value === null ? [] : { ...part, steps: part.path.steps })),
  );
  if (tooFar) {
    faults.push({ at: tooFar.heading, value: cellText(tooFar.written), problem: TOO_FAR });
    return wholes;
  }
  const copies = new Set();
  let values: unknown = wholes;
  // Wholes come before their parts, and values before blanks, so that the order of the columns changes nothing.
  parts.sort(
    (a, b) => Number(a.value === null) - Number(b.value === null) || a.path.steps.length - b.path.steps.length,
  );
  for (const { heading, path, written, value } of parts) {
    const { steps } = path;
    const there = valueAt(values, steps);
    const above = steps.slice(1).map((_, at) => steps.slice(0, at + 1));
    if (value !== null) {
      const inNone =
        !typed && above.some((prefix) => valueAt(values, prefix) === null && typeAt(fields, prefix)?.optional);
      if (!inNone && (there === undefined || there === null)) values = withValueAt(values, steps, value, copies);
      else {
        const problem = inNone ? 'is given, but what it belongs to is none' : 'is given twice';
        faults.push({ at: heading, value: cellText(written), problem });
      }
    } else if (there === undefined) {
      // Blank columns do not create an optional record, and add no item to a list.
      const absent = [...above, steps].find(
        (prefix) =>
          (valueAt(values, prefix) ?? null) === null &&
          (typeof prefix.at(-1) === 'number' || typeAt(fields, prefix)?.optional),
      );
      if (!absent || (!typed && absent.length === steps.length)) values = withValueAt(values, steps, null);
      else if (typeof absent.at(-1) === 'string') values = withValueAt(values, absent, null);
      else if (valueAt(values, absent.slice(0, -1)) === undefined)
        values = withValueAt(values, absent.slice(0, -1), null);
    }
  }
  // Positions that were passed over are unknown items, which plain data writes as null.
  return JSON.parse(JSON.stringify(values));
}
