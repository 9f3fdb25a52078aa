import { readdirSync, readFileSync } from 'node:fs';
import { diff } from '../../src/analysis/diff/diff.ts';
import { generate } from '../../src/analysis/generate/generate.ts';
import { possibleOutcomes } from '../../src/analysis/search/possible-outcomes.ts';
import { suggest } from '../../src/analysis/search/suggest.ts';
import { verify } from '../../src/analysis/verify/verify.ts';
import { compile } from '../../src/index.ts';
import { kbOf } from '../engine/support.ts';

export const TODAY = '2025-06-01';

/** So that a busy machine leaves no slip unsettled. */
export const ROOMY = { budget: 1000, seconds: 10 };

const json = (source) => kbOf(source).toJSON();

export const verified = (source, more = {}) => verify(json(source), { today: TODAY, ...more });
export const compared = (before, after, more = {}) =>
  diff({ before: json(before), after: json(after) }, { today: TODAY, ...more });
export const suggested = (source, goal, facts = {}, change = undefined, more = {}) =>
  suggest(json(source), { goal, facts, change }, { today: TODAY, ...more });
export const prospects = (source, goal, facts = {}) =>
  possibleOutcomes(json(source), { goal, facts }, { today: TODAY });
export const generated = (source, more = {}) => generate(json(source), [], { today: TODAY, ...ROOMY, ...more });

export const SAMPLES = ['accident', 'home', 'leasing', 'passengers', 'singing'];

/** A sample's rules, and its sheet if it has one. */
export function sampleOf(name) {
  const paths = readdirSync(`samples/${name}`).filter((path) => /\.(rules|csv)$/.test(path));
  const sources = paths.map((path) => ({ path, text: readFileSync(`samples/${name}/${path}`, 'utf8') }));
  return { sources, kb: compile(sources).kb.toJSON() };
}

export const kindsIn = ({ findings }) => findings.map(({ kind }) => kind);
export const stepsIn = ({ options }) => options.map(({ steps }) => steps.map(({ text }) => text));

/** As if every question ran out of time. */
export const NO_ANSWERS = { mayAsk: () => false };

/** True, as Euler showed, but beyond any solver. */
export const HARD_RULES = `input a: whole number from 1
input b: whole number from 1
input c: whole number from 1
output cubes: number
define cubes = a ^ 3 + b ^ 3
ensure "No cube is a sum of two" cubes != c ^ 3
`;

/** Two versions of some rules, from one text in which each change is marked `{{before|after}}`. */
export const versionsOf = (marked) => ['$1', '$2'].map((side) => marked.replace(/\{\{([^|]*)\|(.*?)\}\}/gs, side));
