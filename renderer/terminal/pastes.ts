import type { Terminal } from '@xterm/xterm';
import { MAX_FILE_BYTES } from '../../app/protocol/terminal';
import { messageOf, Refusal } from '../../app/refusal';
import { call, inBrowser } from '../engine/connection';
import { useWorkspace } from '../engine/workspace';
import { showToast } from '../notices/toasts';
import { quotePath, withoutControls } from './pasted-text';

declare global {
  interface Window {
    /** From the preload script, so only in the desktop app. */
    pathOfFile?(file: File): string | undefined;
  }
}

/** However it is encoded, this much fits in one message. */
const MAX_PASTE_CHARS = 5_000_000;

/** Pastes what is pasted or dropped on `element`: text as text, and each file as its path. */
export function takePastes(
  terminal: Terminal,
  element: HTMLElement,
  agent: string,
  platform: string,
  signal: AbortSignal,
): void {
  async function paste(transfer: DataTransfer): Promise<void> {
    const text = withoutControls(transfer.getData('text/plain'));
    const files = text === '' && transfer.files.length === 0 ? await copiedImage() : filesOf(transfer, text);
    if (files.length === 0 && text.length > MAX_PASTE_CHARS)
      throw new Refusal('A paste can have at most 5,000,000 characters. Drop it as a file instead.');
    if (files.length === 0 && text !== '') terminal.paste(text);
    // A CLI attaches an image only if its path is all that a paste holds.
    for (const file of files) {
      const path = await pathOf(file, agent);
      if (!signal.aborted) terminal.paste(`${quotePath(path, platform)} `);
    }
  }

  function take(event: Event, transfer: DataTransfer | null): void {
    event.preventDefault();
    event.stopPropagation();
    terminal.focus();
    if (transfer)
      paste(transfer).catch((error) => showToast({ key: 'paste', tone: 'danger', title: messageOf(error) }));
  }

  const options = { capture: true, signal };
  // Other drags are panes on the move.
  const hasFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer?.types.includes('Files') === true;
  element.addEventListener('paste', (event) => take(event, event.clipboardData), options);
  element.addEventListener('dragover', (event) => hasFiles(event) && event.preventDefault(), options);
  element.addEventListener('drop', (event) => hasFiles(event) && take(event, event.dataTransfer), options);
}

/** Copied cells come with a picture of themselves, and a copied file with its name. */
function filesOf({ types, files }: DataTransfer, text: string): File[] {
  return text !== '' && types.includes('text/html') ? [] : [...files];
}

/** A browser's Ctrl+Shift+V pastes only text, so an image has to be asked for. */
async function copiedImage(): Promise<File[]> {
  if (!inBrowser) return [];
  const image = (await navigator.clipboard.read()).find((item) => item.types.includes('image/png'));
  return image ? [new File([await image.getType('image/png')], 'image.png')] : [];
}

async function pathOf(file: File, agent: string): Promise<string> {
  const path = useWorkspace.getState().agents[agent]?.machine === null && window.pathOfFile?.(file);
  // A path with a control character in it cannot be typed, so that file is copied as well.
  if (path && !/\p{Cc}/u.test(path)) return path;
  if (file.size > MAX_FILE_BYTES) throw new Refusal(`${file.name} is larger than 20 MB. Type its path instead.`);
  return call('terminal.storeFile', { agent, name: file.name, base64: await base64Of(file) });
}

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(',').at(-1) ?? '');
    reader.onerror = () =>
      reject(new Refusal(`${file.name} cannot be read. If it is a folder, type its path instead.`));
    reader.readAsDataURL(file);
  });
}
