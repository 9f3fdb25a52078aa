import type { Chart } from '../../../src/consult/insights/insight.ts';
import { shortened } from '../../../src/data/values/cell-text.ts';
import { amountInWords } from '../../../src/kb/amounts.ts';
import type { NumberMark } from '../../../src/kb/model.ts';

const [WIDTH, LEFT, RIGHT, TOP, BOTTOM] = [520, 104, 16, 12, 24];
const FIGURES = new Intl.NumberFormat('en', { maximumSignificantDigits: 10 });

const figure = (value: number, mark: NumberMark | undefined): string =>
  mark?.unit ? amountInWords(Number(value.toPrecision(10)), mark) : FIGURES.format(value);

/** The vertical scale. Amounts are drawn to scale on levels 0 to 4, and each other outcome has a level above them. */
function levelsOf(points: Chart['points'], mark: NumberMark | undefined) {
  const amounts = points.flatMap(({ value }) => value ?? []);
  const named = [...new Set(points.flatMap(({ value, words }) => (value === undefined ? words : [])))];
  const [low, high] = [Math.min(...amounts), Math.max(...amounts)];
  const span = amounts.length === 0 ? -1 : low === high ? 0 : 4;
  const levelOf = ({ value, words }: { value?: number; words: string }) =>
    value === undefined ? span + 1 + named.indexOf(words) : (span * (value - low)) / (high - low || 1);
  const marks = [
    ...[...new Set(amounts.length > 0 ? [low, high] : [])].map((value) => ({ value, words: figure(value, mark) })),
    ...named.map((words) => ({ words })),
  ];
  return { top: span + named.length, levelOf, marks };
}

/** Plots an output against an input. Neighbouring points are joined if both are amounts or have the same outcome. */
export function OutputChart({ chart: { input, output, points, marks: units } }: { chart: Chart }) {
  const { top, levelOf, marks } = levelsOf(points, units?.output);
  const [first = 0, last = 1] = [points[0]?.at, points.at(-1)?.at];
  const levelHeight = top > 12 ? 14 : 26;
  const height = TOP + top * levelHeight + 12 + BOTTOM;
  const x = (at: number) => LEFT + ((at - first) / (last - first || 1)) * (WIDTH - LEFT - RIGHT);
  const y = (point: { value?: number; words: string }) => TOP + (top - levelOf(point)) * levelHeight;
  const line = points.map((point, at) => {
    const before = points[at - 1];
    const isJoined = before?.words === point.words || (before?.value !== undefined && point.value !== undefined);
    return `${isJoined ? 'L' : 'M'}${x(point.at)} ${y(point)}`;
  });
  const changes = points.filter(({ words }, at) => at > 0 && words !== points[at - 1]?.words).map(({ at }) => at);
  const ticks = [first];
  for (const at of changes.length <= 6 ? changes : [(first + last) / 2])
    if (x(at) - x(ticks.at(-1) ?? first) > 50 && x(last) - x(at) > 60) ticks.push(at);
  const title = `${output} as ${input} varies`;
  return (
    <figure className="consult-chart">
      <figcaption>{title}</figcaption>
      <svg viewBox={`0 0 ${WIDTH} ${height}`} role="img" aria-label={title}>
        {marks.map((mark) => (
          <g key={mark.words}>
            <line x1={LEFT} x2={WIDTH - RIGHT} y1={y(mark)} y2={y(mark)} />
            <text x={LEFT - 8} y={y(mark) + 4} textAnchor="end">
              {shortened(mark.words, 16)}
            </text>
          </g>
        ))}
        {[...new Set([...ticks, last])].map((at) => (
          <g key={at}>
            <line x1={x(at)} x2={x(at)} y1={TOP} y2={height - BOTTOM + 4} />
            <text x={x(at)} y={height - 6} textAnchor={at === last ? 'end' : 'middle'}>
              {figure(at, units?.input)}
            </text>
          </g>
        ))}
        <path d={line.join('')} />
        {points.map((point) => (
          <circle key={point.at} cx={x(point.at)} cy={y(point)} r={2.5}>
            <title>{`${units ? figure(point.at, units.input) : point.at}: ${point.words}`}</title>
          </circle>
        ))}
      </svg>
    </figure>
  );
}
