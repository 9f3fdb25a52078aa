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
import { launch } from './project/opening.ts';
import { followEdits } from './reasoning/follow.ts';
import { followTheCalendar } from './try/store.ts';

followEdits();
followCases();
followTheCalendar();
listenForCommands();
void launch();

createRoot(document.getElementById('studio') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
