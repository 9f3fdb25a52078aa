import './no-eval.ts';
import '@fontsource-variable/inter/index.css';
import '@fontsource-variable/jetbrains-mono/index.css';
import './design/tokens.css';
import './design/controls.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './App.tsx';
import { followCases } from './cases/follow.ts';
import { listenForCommands } from './commands/listen.ts';
import { Boundary } from './design/Boundary.tsx';
import { Safeguards } from './files/Safeguards.tsx';
import { guardEachProject } from './project/guarding.ts';
import { launch } from './project/opening.ts';
import { followEdits } from './reasoning/follow.ts';
import { followTheCalendar } from './try/store.ts';

followEdits();
followCases();
followTheCalendar();
listenForCommands();
guardEachProject();
void launch();
// Fetched now, because a backend that has stopped could not serve them when they are first wanted.
void import('./commands/project-actions.ts');

createRoot(document.getElementById('studio') as HTMLElement).render(
  <StrictMode>
    <Boundary name="the warnings">
      <Safeguards />
    </Boundary>
    <App />
  </StrictMode>,
);
