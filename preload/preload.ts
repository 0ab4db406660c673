import { contextBridge, ipcRenderer, webUtils } from 'electron';

// The page asks with a window message and gets one message port to the engine.
window.addEventListener('message', (event) => {
  if (event.source === window && event.data === 'bellows:connect') ipcRenderer.send('bellows:connect');
});
ipcRenderer.on('bellows:port', (event) => window.postMessage('bellows:port', '*', event.ports));

// Where a dropped file is, or '' for one that is not on disk. Before Electron 29 there is no `webUtils`, and a file says itself.
contextBridge.exposeInMainWorld('pathOfFile', (file: File & { path?: string }) =>
  webUtils ? webUtils.getPathForFile(file) : file.path,
);
