import { ipcRenderer } from 'electron';

// The page asks with a window message and gets one message port to the engine. Nothing else crosses.
window.addEventListener('message', (event) => {
  if (event.source === window && event.data === 'bellows:connect') ipcRenderer.send('bellows:connect');
});
ipcRenderer.on('bellows:port', (event) => window.postMessage('bellows:port', '*', event.ports));
