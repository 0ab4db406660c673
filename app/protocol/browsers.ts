import { z } from 'zod';
import { nothing } from './params';

export const browserCalls = {
  'browsers.list': nothing,
  /** Makes a link that pairs one browser, within ten minutes. */
  'browsers.pair': z.object({ name: z.string() }),
  /** Disconnects it at once. The address that `serve` printed is replaced by a new one. */
  'browsers.revoke': z.object({ name: z.string() }),
} as const;

/** Whoever holds one token. */
export interface BrowserView {
  readonly name: string;
  /** Null for the address that `serve` printed, which lasts until the engine ends. */
  readonly pairedAt: number | null;
  readonly connected: boolean;
}

export interface BrowserResults {
  'browsers.list': readonly BrowserView[];
  'browsers.pair': string;
}
