import { describe, expect, test } from 'vitest';
import { isCut } from '../../renderer/features/graph/layout/box-size.ts';
import { bottomOf, extentOf, rightOf } from '../../renderer/features/graph/layout/geometry.ts';
import { decisionStatus } from '../../renderer/features/graph/node-status.ts';
import { labelsOf, linesOf, many, projectOf, ROOM } from './graph-views.ts';
import { answerTo } from './rules.ts';

const membersOf = ({ graph }) => graph.nodes.filter(({ outside }) => !outside);
const groupsOf = (drawing) => membersOf(drawing).filter(({ kind }) => kind === 'group');
const idsOf = ({ trail }) => trail.map(({ id }) => id);

function expectLegible({ graph, layout }) {
  const { width, height } = extentOf(layout);
  expect(width).toBeLessThanOrEqual(ROOM.width);
  expect(height).toBeLessThanOrEqual(ROOM.height);
  const boxes = [...layout.boxes.values()];
  const overlap = (a, b) => a !== b && a.x < rightOf(b) && b.x < rightOf(a) && a.y < bottomOf(b) && b.y < bottomOf(a);
  expect(boxes.filter((a) => boxes.some((b) => overlap(a, b)))).toEqual([]);
  expect(graph.nodes.filter((node) => isCut(node, boxes[0].width))).toEqual([]);
}

const PARTS = ['Income', 'Deductions', 'Credits', 'Payments'];
const stepsOf = (part, source = (_n) => '') =>
  many(8, (n) => `define ${part}_${n} = ${n > 0 ? `${part}_${n - 1}` : 'pay'} + 1${source(n)}`);
const TOTAL = `input pay: number\noutput due: number\ndefine due = ${PARTS.map((part) => `${part}_7`).join(' + ')}\n`;
const quoting = (part) => (n) => (n === 3 ? '' : `\n  source "policy.md" "Step ${n} of the ${part}."`);
const QUOTED = {
  'a.rules': TOTAL + PARTS.map((part) => stepsOf(part, quoting(part))).join('\n'),
  'policy.md': `# The act\n\n${PARTS.map((part) => `## Part on ${part}\n\n${many(8, (n) => `Step ${n} of the ${part}.\n`)}`).join('\n')}`,
};

describe('the grouping that suits a project', () => {
  test('is by the sections that its rules quote, and a rule without a quote goes with what it feeds', () => {
    const { draw } = projectOf(QUOTED);
    const overview = draw();
    expect(overview.grouping).toBe('section');
    expect(linesOf(overview.graph)).toEqual(
      PARTS.flatMap((part) => [`Part on ${part} -> Due`, `Pay -> Part on ${part}`]).sort(),
    );
    const opened = draw({ open: [groupsOf(overview)[0].id] });
    expect(opened.trail.map(({ label }) => label)).toEqual(['Overview', 'Part on Income']);
    expect(membersOf(opened).map(({ label }) => label)).toEqual(many(8, (n) => `Income ${n}`).split('\n'));
    expect(linesOf(opened.graph)).toEqual(expect.arrayContaining(['Pay -> Income 0', 'Income 7 -> Due']));
  });

  test('is by file if there are no quotes', () => {
    const files = Object.fromEntries(PARTS.map((part) => [`${part}.rules`, stepsOf(part)]));
    const overview = projectOf({ 'a.rules': TOTAL, ...files }).draw();
    expect(labelsOf({ nodes: groupsOf(overview) })).toEqual(Object.keys(files).sort());
  });

  test('is otherwise by what the rules feed, which can also be chosen', () => {
    const unquoted = projectOf({ ...QUOTED, 'policy.md': 'Other words.' }).draw({ grouping: 'section' });
    expect(unquoted.groupings).toEqual(['feeds', 'none']);
    expect(labelsOf(unquoted.graph)).toEqual(expect.arrayContaining(['Due', ...PARTS.map((part) => `${part} 7`)]));
    expect(projectOf(QUOTED).draw({ grouping: 'feeds' }).graph).toEqual(unquoted.graph);
  });
});

test('without groups, every node is drawn', () => {
  const { whole, draw } = projectOf(QUOTED);
  expect(linesOf(draw({ grouping: 'none' }).graph)).toEqual(linesOf(whole));
});

const LONG = 'The applicant has lived in the country for five years or more';

test.each([
  ['a chain', `output v1000: number\n${many(1000, (n) => `v${n} > 0 -> v${n + 1} = 1`)}`],
  ['one conclusion', many(1000, (n) => `in${n % 50} = ${n} -> price = ${n}`)],
  ['60 outputs', `define adult = age > 17\n${many(60, (n) => `adult -> out${n} = 1\ndefault out${n} = 0`)}`],
  ['a web', many(300, (n) => `define v${n + 9} = v${n} + v${(n * 7) % (n + 8)} + v${(n * 13) % (n + 5)}`)],
  ['long titles', many(90, (n) => `rule r${n} "${LONG} ${n}"\n  when in${n} and age > ${n}\n  then out${n % 7} = 1`)],
  [
    'long outputs',
    many(
      8,
      (n) =>
        `output o${n}: number\n  label "${LONG}, ${LONG}"\n${many(5, (m) => `define s${n}${m} = in${m} + 1`)}\ndefine o${n} = s${n}0 + s${(n + 1) % 8}0`,
    ),
  ],
  ['a cycle', many(60, (n) => `v${n} -> v${(n + 1) % 60} = true`)],
])('%s opens legibly at each level, and a few clicks lead to any rule', (_, text) => {
  const { whole, draw } = projectOf(text);
  const rules = whole.nodes.flatMap((node) => node.rules);
  const wanted = rules[Math.floor(rules.length * 0.37)];
  const holderIn = (drawing) => membersOf(drawing).find((node) => node.rules.includes(wanted));
  let drawing = draw();
  expect(drawing.graph.nodes.length).toBeGreaterThan(2);
  expect(drawing.graph.nodes.flatMap((node) => node.rules).sort()).toEqual(rules.toSorted());
  for (expectLegible(drawing); holderIn(drawing).kind === 'group'; expectLegible(drawing)) {
    const { length } = drawing.trail;
    drawing = draw({ open: [...idsOf(drawing), holderIn(drawing).id] });
    expect(drawing.trail).toHaveLength(length + 1);
    expect(length).toBeLessThan(5);
  }
  const found = draw({ reveal: holderIn(drawing).id });
  expect([found.trail, found.target]).toEqual([drawing.trail, holderIn(drawing).id]);
});

test('a group that has gone leaves the level above it open', () => {
  expect(projectOf(QUOTED).draw({ open: ['gone'] }).trail).toHaveLength(1);
});

test('a group shows a conflict inside it', () => {
  const text = many(200, (n) => `1 > 0 -> total_${n === 1 ? 0 : n} = ${n}`);
  const [first, second] = projectOf(text)
    .draw()
    .graph.nodes.map(decisionStatus(answerTo(text, {})));
  expect([first.status, second.status]).toEqual(['conflict', 'decided']);
});
