import type { Method } from './calls';
import type { Notice, WorkspacePatch } from './views';

/** A transport refuses anything longer. It leaves room for the largest paste and the largest message, escaped. */
export const MAX_WIRE_BYTES = 32 * 1024 * 1024;

/** Lines of history that the mirror and the view both keep. */
export const SCROLLBACK_LINES = 5000;

/** A call with no `id` gets no answer. */
export interface ClientMessage {
  readonly id?: number;
  readonly method: Method;
  readonly params: unknown;
  /** The agent on whose behalf it is made, and to whose rights it is held. */
  readonly as?: string;
}

export type TerminalMessage =
  /** Reset the view, give it this size and write `data`. */
  | {
      readonly type: 'screen';
      readonly agent: string;
      readonly cols: number;
      readonly rows: number;
      readonly data: string;
    }
  | { readonly type: 'output'; readonly agent: string; readonly data: string }
  | { readonly type: 'resized'; readonly agent: string; readonly cols: number; readonly rows: number };

export type Push =
  | TerminalMessage
  | { readonly type: 'patch'; readonly patch: WorkspacePatch }
  /** Show it in the window. A window that is not in front gets one only where the host cannot notify. */
  | { readonly type: 'notice'; readonly notice: Notice }
  /** From the native menu, the tray or a click on a notification, which is `agent.reveal`. */
  | { readonly type: 'command'; readonly command: string; readonly agent?: string };

export type EngineMessage =
  | Push
  | { readonly type: 'result'; readonly id: number; readonly value?: unknown }
  | { readonly type: 'error'; readonly id: number; readonly message: string };
