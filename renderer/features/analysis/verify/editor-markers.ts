import type { Finding } from '../../../../src/analysis/verify/finding.ts';
import { monaco } from '../../../kit/editor/monaco.ts';
import { currentFindings, onFindings } from '../../../state/analysis/findings.ts';
import { documentAt } from '../../../state/editor/documents.ts';
import { fileOf } from '../../../state/navigation.ts';
import { rulesFiles, useProject } from '../../../state/project/store.ts';

/** Errors are for what stops the rules from running. */
function markersIn(
  model: monaco.editor.ITextModel,
  path: string,
  { kind, message, places }: Finding,
): monaco.editor.IMarkerData[] {
  const severity =
    kind === 'redundant-rule' || kind === 'inconclusive' ? monaco.MarkerSeverity.Info : monaco.MarkerSeverity.Warning;
  return places
    .filter((place) => fileOf(place) === path && place.line <= model.getLineCount())
    .map(({ line, column }) => ({
      severity,
      message,
      startLineNumber: line,
      startColumn: column,
      endLineNumber: line,
      endColumn: model.getLineMaxColumn(line),
    }));
}

let marked = currentFindings();

onFindings(() => {
  if (marked === currentFindings()) return;
  marked = currentFindings();
  for (const { path } of rulesFiles(useProject.getState())) {
    const model = documentAt(path)?.model;
    if (model)
      monaco.editor.setModelMarkers(
        model,
        'verify',
        marked.flatMap((finding) => markersIn(model, path, finding)),
      );
  }
});
