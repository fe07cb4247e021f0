import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import './base.css';
import { App } from './app/App.tsx';
import { followAddress } from './state/opening.ts';
import { worker } from './state/store.ts';
import { listenToWindow } from './window-events.ts';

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
