import { WebglAddon } from '@xterm/addon-webgl';
import type { Terminal } from '@xterm/xterm';

/** Chromium takes the oldest context away past 16. Further panes use the DOM renderer. */
const MAX_CONTEXTS = 12;
let contexts = 0;
let accelerated: boolean | undefined;

/** Without a graphics card, as in a virtual machine, WebGL is emulated and an echo takes fifty times as long. */
function hasFastWebgl(): boolean {
  const context = document.createElement('canvas').getContext('webgl2', { failIfMajorPerformanceCaveat: true });
  context?.getExtension('WEBGL_lose_context')?.loseContext();
  return context !== null;
}

/** Draws with WebGL where it can, until the returned function is called or the context is lost. */
export function drawWithWebgl(terminal: Terminal, onLoss: () => void): () => void {
  let addon: WebglAddon | undefined;
  const release = (): void => {
    if (!addon) return;
    const canvases = [...(terminal.element?.querySelectorAll('canvas') ?? [])];
    addon.dispose();
    addon = undefined;
    contexts -= 1;
    // Disposing of the addon leaves its context alive until it is collected.
    for (const canvas of canvases) canvas.getContext('webgl2')?.getExtension('WEBGL_lose_context')?.loseContext();
  };
  accelerated ??= hasFastWebgl();
  if (!accelerated || contexts >= MAX_CONTEXTS) return release;
  try {
    const loading = new WebglAddon();
    terminal.loadAddon(loading);
    loading.onContextLoss(() => {
      release();
      onLoss();
    });
    addon = loading;
    contexts += 1;
  } catch (error) {
    console.info('WebGL is not available, so the terminal is drawn with the DOM.', error);
  }
  return release;
}
