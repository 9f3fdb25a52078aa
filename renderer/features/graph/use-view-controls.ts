import { useReactFlow, type Viewport } from '@xyflow/react';
import { type RefObject, useMemo } from 'react';
import { type Box, bottomOf, centreOf, encloses, extentOf, minBy, type Point, rightOf } from './layout/geometry.ts';
import { type Drawing, useGraph } from './store.ts';

/** Below this the labels are too small to read, so a larger graph opens in part. */
export const READABLE_ZOOM = 0.78;
export const MIN_ZOOM = 0.02;
const MARGIN = 14;
/** The zoom buttons stand at the right edge, and the minimap in the corner below them. */
const BUTTONS = 30;
const MINIMAP = { width: 150, height: 116 };

/** Moves the view over the drawing. */
export function useViewControls(frame: RefObject<HTMLElement | null>) {
  const flow = useReactFlow();
  return useMemo(() => {
    const size = () => ({ width: frame.current?.clientWidth ?? 0, height: frame.current?.clientHeight ?? 0 });
    const drawing = () => useGraph.getState().drawing as Drawing;

    /** The stretch of the drawing that can be seen. */
    function sight({ x, y, zoom }: Viewport = flow.getViewport()): Box {
      return { x: -x / zoom, y: -y / zoom, width: size().width / zoom, height: size().height / zoom };
    }

    /** Shows everything if that takes no less than `leastZoom`, and otherwise the target or the last conclusion. */
    function fit(leastZoom: number): void {
      const { layout, target } = drawing();
      const all = extentOf(layout);
      const [width, height] = [size().width - BUTTONS, size().height];
      const whole = Math.min(1.1, (width - 2 * MARGIN) / all.width, (height - 2 * MARGIN) / all.height);
      const zoom = Math.max(leastZoom, whole);
      const subject = layout.boxes.get(target ?? '') ?? minBy(layout.boxes.values(), ({ x }) => -x) ?? all;
      const along = (room: number, start: number, end: number, wanted: number) =>
        (end - start) * zoom <= room - 2 * MARGIN + 1
          ? (room - (start + end) * zoom) / 2
          : Math.min(MARGIN - start * zoom, Math.max(room - MARGIN - end * zoom, room / 2 - wanted * zoom));
      const { x, y } = centreOf(subject);
      const viewport = { x: along(width, all.x, rightOf(all), x), y: along(height, all.y, bottomOf(all), y), zoom };
      void flow.setViewport(viewport);
    }

    /** Centres a part, unless it can be seen and read where it is. */
    function bring(id: string, leastZoom = 0): void {
      const box = drawing().layout.boxes.get(id);
      if (!box) return;
      const [seen, zoom] = [sight(), flow.getZoom()];
      const isInCorner =
        rightOf(box) > rightOf(seen) - MINIMAP.width / zoom && bottomOf(box) > bottomOf(seen) - MINIMAP.height / zoom;
      const isCovered = isInCorner && frame.current?.querySelector('.react-flow__minimap');
      if (encloses(seen, box) && !isCovered && zoom >= leastZoom) return;
      void flow.setCenter(centreOf(box).x, centreOf(box).y, { zoom: Math.max(zoom, leastZoom) });
    }

    function pan(by: Point): void {
      const { x, y, zoom } = flow.getViewport();
      void flow.setViewport({ x: x - by.x, y: y - by.y, zoom });
    }

    return { sight, fit, bring, pan, zoomIn: () => void flow.zoomIn(), zoomOut: () => void flow.zoomOut() };
  }, [flow, frame]);
}
