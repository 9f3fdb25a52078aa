// Underlines the findings of Verify in the editor.
import type { Finding } from '../../../../src/analysis/verify/finding.ts';
import { monaco } from '../../../kit/editor/monaco.ts';
import { currentFindings, onFindings } from '../../../state/analysis/findings.ts';
import { documentAt } from '../../../state/editor/documents.ts';
import { fileOf } from '../../../state/navigation.ts';
import { rulesFiles, useProject } from '../../../state/project/store.ts';

const { Info, Warning } = monaco.MarkerSeverity;

/** No finding is marked as an error, which is kept for what stops the rules from compiling. */
function markersIn(model: monaco.editor.ITextModel, path: string, { kind, message, places }: Finding) {
  const severity = kind === 'redundant-rule' || kind === 'inconclusive' ? Info : Warning;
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
    if (!model) continue;
    const markers = marked.flatMap((finding) => markersIn(model, path, finding));
    monaco.editor.setModelMarkers(model, 'verify', markers);
  }
});
