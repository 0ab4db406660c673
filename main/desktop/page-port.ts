import { type IpcMainEvent, ipcMain, MessageChannelMain, type MessagePortMain } from 'electron';
import { MAX_WIRE_BYTES, type Push } from '../../app/protocol/messages';
import type { Engine } from '../engine/host';
import type { MainWindow } from './main-window';
import { isOwnPage } from './pages';

/** The one message port between the window's page and the engine. A page that loads again gets a new one. */
export class PagePort {
  #engine: Engine | undefined;
  /** The page's request, if it was ready before the engine. */
  #early: IpcMainEvent | undefined;
  #current: { readonly port: MessagePortMain; close(): void } | undefined;

  constructor(window: MainWindow) {
    ipcMain.on('bellows:connect', (event) => {
      if (!window.holds(event.senderFrame) || !isOwnPage(event.senderFrame?.url)) return;
      if (this.#engine) this.#connect(this.#engine, event);
      else this.#early = event;
    });
  }

  serve(engine: Engine): void {
    this.#engine = engine;
    if (this.#early) this.#connect(engine, this.#early);
  }

  push(message: Push): void {
    this.#current?.port.postMessage(message);
  }

  #connect(engine: Engine, { sender }: IpcMainEvent): void {
    this.#current?.close();
    const { port1: port, port2: pagePort } = new MessageChannelMain();
    const connection = engine.connect('user', (message) => port.postMessage(message));
    const close = (): void => {
      this.#current = undefined;
      port.off('close', close).close();
      connection.close();
    };
    this.#current = { port, close };
    port.on('close', close).on('message', ({ data }) => {
      if (fitsWire(data)) connection.receive(data);
      else if (typeof data?.id === 'number') {
        port.postMessage({ type: 'error', id: data.id, message: 'That is too large to send. Send it in parts.' });
      }
    });
    port.start();
    sender.postMessage('bellows:port', null, [pagePort]);
  }
}

/** A port carries more than JSON can, such as cycles. The other transports do not, so neither does this one. */
function fitsWire(message: unknown): boolean {
  try {
    return Buffer.byteLength(JSON.stringify(message)) <= MAX_WIRE_BYTES;
  } catch {
    return false;
  }
}
