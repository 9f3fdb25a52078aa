/** Where the versions make different things of a fact that is left out. */

import { withValueAt } from '../../engine/facts/fact-paths.ts';
import { valueOfFact } from '../../engine/facts/facts.ts';
import { type Json, type JsonObject, writeJson } from '../../kb/json.ts';
import type { Field } from '../../kb/model.ts';
import { NONE, type Sym, symOf } from '../encoding/symbolic.ts';
import { assumedFact, withAssumed } from '../examples/assumed-facts.ts';
import { partsOfFacts } from '../examples/fact-parts.ts';
import { factInWords } from '../examples/words.ts';
import { anyOf } from '../solver/terms.ts';
import { type InputChange, pairOf, SIDES } from './difference.ts';
import { changesIn, labelOfPair, outputsOfBoth, pairInWords } from './outcomes.ts';
import { type FieldInBoth, fieldsInBoth } from './shared-inputs.ts';
import type { Versions } from './versions.ts';

/** The value with another one for this field, in every item of any list on the way. */
function withField(sym: Sym, names: readonly string[], value: Sym): Sym {
  const [name, ...rest] = names;
  const { body } = sym;
  if (name === undefined) return value;
  if (body.kind === 'list') {
    const members = body.members.map(({ present, item }) => ({ present, item: withField(item, names, value) }));
    return { ...sym, body: { ...body, members } };
  }
  if (body.kind !== 'record') return sym;
  const fields = new Map(body.fields).set(name, withField(body.fields.get(name) ?? NONE, rest, value));
  return { ...sym, body: { ...body, fields } };
}

const leftOut = (fields: readonly Field[], facts: JsonObject, names: readonly string[]): JsonObject =>
  partsOfFacts(fields, facts)
    .filter(({ steps }) => typeof steps.at(-1) === 'string')
    .filter(({ steps }) => writeJson(steps.filter((step) => typeof step === 'string')) === writeJson([...names]))
    .reduce((fewer, { steps }) => withValueAt(fewer, steps, undefined) as JsonObject, facts);

/** Facts that leave the field out and are decided differently, and what then changes. */
async function exampleOf(
  versions: Versions,
  field: FieldInBoth,
): Promise<{ facts: JsonObject; words: string } | undefined> {
  const { kbs, search, simplifier, context, where, programs } = versions;
  const { fields, inputs } = search.space;
  const [input = '', ...inner] = field.names;
  const outputs = outputsOfBoth(kbs).filter(({ name }) => SIDES.every((side) => programs[side].outputs.includes(name)));
  const claim = () => {
    // One version under both assumptions, so that the example is not of some other change.
    const encodings = pairOf((side) => {
      const value = symOf(valueOfFact(field[side].type, assumedFact(field[side])), context.spellings);
      const changed = withField(inputs.get(input) ?? NONE, inner, value);
      return versions.encodingOf('after', { inputs: new Map(inputs).set(input, changed) });
    });
    return anyOf(outputs.map(({ name }) => versions.differOn(name, encodings)));
  };
  const changeFor = (whole: JsonObject) => {
    const facts = leftOut(fields, whole, field.names);
    const isMet = !where || SIDES.some((side) => where.isMetBy(withAssumed(kbs[side].inputs, facts).facts));
    const runs =
      isMet &&
      versions.replay(
        facts,
        undefined,
        pairOf((side) => versions.asWritten(side)),
      );
    const alike = versions.replay(whole);
    const changes = (output: Field) => {
      const anyway = new Set(alike ? changesIn(alike, output.name).map(({ path }) => path) : []);
      return runs ? changesIn(runs, output.name).filter(({ path }) => !anyway.has(path)) : [];
    };
    return outputs.flatMap((output) => changes(output).map((pair) => ({ output, pair })))[0];
  };
  const found = await search.find(claim, { confirms: (facts) => !!changeFor(facts), isShown: true });
  if (found.is !== 'found') return undefined;
  const whole = simplifier.simplify(found.facts, (facts) => (changeFor(facts) ? 0 : undefined));
  const { output, pair } = changeFor(whole) as NonNullable<ReturnType<typeof changeFor>>;
  const { before, after } = pairInWords(pair);
  return {
    facts: leftOut(fields, whole, field.names),
    words: ` In the example, ${labelOfPair(output, pair, kbs)} goes from ${before} to ${after}.`,
  };
}

export async function changedAssumptions(versions: Versions): Promise<InputChange[]> {
  const changes: InputChange[] = [];
  for (const field of fieldsInBoth(pairOf((side) => versions.kbs[side].inputs))) {
    const assumed = pairOf((side) => assumedFact(field[side]));
    const [old, now] = SIDES.map((side) => (assumed[side] === undefined ? '' : writeJson(assumed[side] as Json)));
    if (old === now) continue;
    const { before, after } = pairOf((side) =>
      assumed[side] === undefined ? 'unknown' : `assumed to be ${factInWords(field[side], assumed[side])}`,
    );
    const example = versions.unshared.length === 0 ? await exampleOf(versions, field) : undefined;
    const message = `Where “${field.label}” is left out, it was ${before}, and is now ${after}.${example?.words ?? ''}`;
    changes.push({
      kind: 'assumption',
      name: field.names.join('.'),
      message,
      ...(example && { facts: example.facts }),
    });
  }
  return changes;
}
