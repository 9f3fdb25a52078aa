import './kit/workers/no-eval.ts';
import '@fontsource-variable/inter/index.css';
import '@fontsource-variable/jetbrains-mono/index.css';
import './kit/styles.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Safeguards } from './features/files/Safeguards.tsx';
import { Boundary } from './kit/controls/Boundary.tsx';
import { App } from './shell/App.tsx';
import { listenForCommands } from './shell/commands/listen.ts';
import { launch } from './shell/welcome/open-project.ts';
import { syncCases } from './state/cases/sync.ts';
import { watchOpenProject } from './state/project/watch.ts';
import { syncReasoning } from './state/reasoning/sync.ts';
import { keepDateCurrent } from './state/try/store.ts';

syncReasoning();
syncCases();
keepDateCurrent();
listenForCommands();
watchOpenProject();
void launch();
// Fetched now, because a backend that has stopped could not serve them when they are first wanted.
void import('./shell/commands/project-actions.ts');

createRoot(document.getElementById('studio') as HTMLElement).render(
  <StrictMode>
    <Boundary name="the warnings">
      <Safeguards />
    </Boundary>
    <App />
  </StrictMode>,
);
