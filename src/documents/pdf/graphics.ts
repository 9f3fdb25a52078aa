import { heightOf, maxOf, minOf, type PageBox, type PageGraphics, widthOf } from './page.ts';

export type Matrix = [number, number, number, number, number, number];

/** The transformation that applies `inner` first, and then the first argument. */
export const multiply = ([a, b, c, d, e, f]: Matrix, inner: Matrix): Matrix => [
  a * inner[0] + c * inner[1],
  b * inner[0] + d * inner[1],
  a * inner[2] + c * inner[3],
  b * inner[2] + d * inner[3],
  a * inner[4] + c * inner[5] + e,
  b * inner[4] + d * inner[5] + f,
];

type Point = [x: number, y: number];

/** PDF.js writes a path as a code, then its coordinates: move, line, cubic curve, quadratic curve, close. */
const COORDINATES = [2, 2, 6, 4, 0];
const [MOVE, LINE, CLOSE] = [0, 1, 4];
const THICKEST_STROKE = 3;
const INVISIBLE = 3;

/** Operations that only set how the next thing is to be drawn. */
const DRAWS_NOTHING = /^(set(Fill|Stroke|GState|RenderingIntent)|dependency|(begin|end)MarkedContent)/;
/** In points. Only a picture is drawn in units this large. */
const SMALLEST_PICTURE = 8;

export const noGraphics = (): PageGraphics => ({
  strokes: [],
  dots: [],
  panels: [],
  pictureShare: 0,
  outlines: 0,
  hasInvisibleText: false,
});

/** Collects a page's lines, dots, boxes and pictures from its drawing operations, which have PDF.js's names. */
export function graphicsOf(
  operations: readonly [string, unknown[]][],
  start: Matrix,
  area: number,
  names: Map<unknown, string>,
): PageGraphics {
  const graphics = noGraphics();
  const letters: PageBox[] = [];
  const saved: Matrix[] = [];
  let matrix = start;
  const steps = operations.filter(([name]) => !DRAWS_NOTHING.test(name));
  for (const [at, [name, given]] of steps.entries()) {
    if (name === 'save' || name === 'paintFormXObjectBegin') saved.push(matrix);
    if (name === 'restore' || name === 'paintFormXObjectEnd') matrix = saved.pop() ?? start;
    if (name === 'transform') matrix = multiply(matrix, given as Matrix);
    if (name === 'paintFormXObjectBegin' && given[0]) matrix = multiply(matrix, given[0] as Matrix);
    if (name === 'setTextRenderingMode' && given[0] === INVISIBLE) graphics.hasInvisibleText = true;
    const [a, b, c, d] = matrix;
    // PDF.js drops a picture that it cannot decode, as from a fax or a scanner. Only its transformation is left.
    const isDropped =
      /^(transform|paintFormXObjectBegin)$/.test(name) &&
      /^(restore|paintFormXObjectEnd|)$/.test(steps[at + 1]?.[0] ?? '') &&
      Math.min(Math.hypot(a, b), Math.hypot(c, d)) >= SMALLEST_PICTURE;
    if (isDropped || /^paint(Inline)?Image/.test(name)) graphics.pictureShare += Math.abs(a * d - b * c) / area;
    if (name === 'constructPath') {
      const paint = names.get(given[0]) ?? '';
      const [path] = given[1] as [Float32Array | null];
      if (path && paint !== 'endPath') addPath(graphics, letters, path, matrix, /stroke/i.test(paint));
    }
  }
  // A picture may also be used as paint for a shape. How much of the page it then covers is not worked out.
  if (operations.some(([name, given]) => name === 'setFillColorN' && given[0] === 'TilingPattern'))
    graphics.pictureShare += 1 / area;
  // Letters come in many sizes, unlike bullets, tick boxes and the ornaments of a border.
  const sizes = new Set(letters.map((box) => `${Math.round(widthOf(box) * 2)} ${Math.round(heightOf(box) * 2)}`));
  return { ...graphics, outlines: sizes.size >= 4 ? letters.length : 0 };
}

function addPath(page: PageGraphics, letters: PageBox[], path: Float32Array, matrix: Matrix, isStroked: boolean) {
  const shapes: { points: Point[]; isCurved: boolean }[] = [];
  for (let at = 0; at < path.length; ) {
    const code = path[at] as number;
    at += 1 + (COORDINATES[code] ?? 0);
    if (code === MOVE) shapes.push({ points: [], isCurved: false });
    const shape = shapes.at(-1);
    if (!shape) continue;
    const [, , , , x, y] = multiply(matrix, [1, 0, 0, 1, path[at - 2] ?? 0, path[at - 1] ?? 0]);
    shape.points.push(code === CLOSE ? (shape.points[0] as Point) : [x, y]);
    if (code > LINE && code < CLOSE) shape.isCurved = true;
  }
  for (const { points, isCurved } of shapes) {
    const box = boundingBox(points);
    const [width, height] = [widthOf(box), heightOf(box)];
    if ((isCurved || points.length > 6) && height > 3 && height < 60 && width < 60) letters.push(box);
    if (width > 60 && height > 20) page.panels.push(box);
    if (width >= 2 && width <= 7 && Math.abs(width - height) < 0.5) page.dots.push(box);
    else if (!isCurved) {
      // Borders are drawn either as lines or as thin filled boxes.
      const edges = isStroked ? points.slice(1).map((point, at) => boundingBox([points[at] as Point, point])) : [box];
      for (const edge of edges) if (isStroke(edge)) page.strokes.push(edge);
    }
  }
}

function boundingBox(points: readonly Point[]): PageBox {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return { left: minOf(xs), right: maxOf(xs), top: minOf(ys), bottom: maxOf(ys) };
}

function isStroke({ left, right, top, bottom }: PageBox): boolean {
  return (
    Math.min(right - left, bottom - top) <= THICKEST_STROKE && Math.max(right - left, bottom - top) > THICKEST_STROKE
  );
}
