import { useEffect, useMemo, useState } from 'react';
import { type Layout, layOut, shapeOf } from './layout.ts';
import type { RuleGraph } from './rule-graph.ts';

export interface Drawing {
  graph: RuleGraph;
  layout: Layout;
  /** Names what was drawn; the view is framed afresh when it changes. */
  subject: string;
}

/** The newest graph that has been laid out. Edits that leave the shape alone cost no layout. */
export function useLayout(graph: RuleGraph, subject: string, isVisible: boolean) {
  const shape = useMemo(() => JSON.stringify(shapeOf(graph)), [graph]);
  const [laidOut, setLaidOut] = useState<{ shape: string; layout: Layout }>();
  const [drawing, setDrawing] = useState<Drawing>();
  const [fault, setFault] = useState<Error>();
  const isCurrent = laidOut?.shape === shape;

  useEffect(() => {
    if (!isVisible || isCurrent) return;
    let isWanted = true;
    layOut(JSON.parse(shape)).then(
      (layout) => isWanted && setLaidOut({ shape, layout }),
      (error) => isWanted && setFault(error instanceof Error ? error : new Error(String(error))),
    );
    return () => {
      isWanted = false;
    };
  }, [shape, isVisible, isCurrent]);

  if (fault) throw fault;
  if (isCurrent && (drawing?.graph !== graph || drawing.layout !== laidOut.layout)) {
    setDrawing({ graph, layout: laidOut.layout, subject });
  }
  return { drawing, isCurrent };
}
