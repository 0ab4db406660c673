import type { Desktop } from '../../setup/desktop';
import type { Loads } from './loads';
import type { Page } from './window';

export interface Setup {
  /** A private copy of the built app. */
  app: string;
  /** Null where there is no Electron, and Chromium is used. */
  desktop: Desktop | null;
  agents: number;
  /** How long each load is measured. */
  seconds: number;
  rounds: number;
}

/** A window with one load program in each of its agents. The first four are visible, and the first has the keyboard. */
export interface Contender {
  page: Page;
  loads: Loads;
  /** Everything that it runs but the programs in the panes. */
  processes(): Promise<number[]>;
  /** An expression that shows a hidden agent as the user would. */
  show(index: number): string;
  close(): Promise<void>;
}
