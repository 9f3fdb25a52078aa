import { BookOpenText, FileCode, ListChecks } from 'lucide-react';
import { Tabs } from '../design/Tabs.tsx';
import { hasText, isUnsaved, useProject } from '../project/store.ts';
import { showFile, useNavigation } from '../workspace/navigation.ts';

const KINDS = [
  ['rules', FileCode],
  ['policy', BookOpenText],
  ['cases', ListChecks],
] as const;

export function FileTabs() {
  const files = useProject((state) => state.files);
  const shown = useNavigation((state) => state.file);
  const tabs = KINDS.flatMap(([kind, Icon]) =>
    files
      .filter((file) => file.kind === kind && hasText(file))
      .map((file) => ({
        id: file.path,
        content: (
          <>
            <Icon />
            {file.path}
            {isUnsaved(file) && <span className="unsaved-dot" role="img" aria-label="unsaved" />}
          </>
        ),
      })),
  );
  return <Tabs label="Files" panel="editor" className="file-tabs" tabs={tabs} selected={shown} onSelect={showFile} />;
}
