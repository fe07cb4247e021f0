import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import './components/base.css';
import { App } from './components/app/App.tsx';
import { followAddress } from './components/state/opening.ts';
import { worker } from './components/state/store.ts';
import { listenToWindow } from './components/window-events.ts';

worker.connect();
listenToWindow();
followAddress();

const root = document.querySelector('#root');
if (!root) throw new Error('index.html has no #root.');
createRoot(root).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
