import type { ChatProgress } from '../../app/protocol/chat';
import type { SettingValue } from '../../app/settings/definitions';
import type { Environment } from '../machines/machine';
import type { Observation, Observer, Place } from './adapter';

/** What the user has chosen for one chat. */
export interface ChatSetup {
  /** The agent's own variables, which outrank the settings, as those outrank the login shell's. */
  readonly own: Environment;
  /** The one in the secret store. */
  key(): string | undefined;
  readonly address: string;
  readonly model: string;
  readonly chaining: SettingValue<'chat.chaining'>;
  readonly compaction: SettingValue<'chat.compaction'>;
}

/** What the engine lends a chat while its launch lasts. */
export interface ChatHost extends Place, Pick<Observation, 'emit' | 'folder'> {
  /** The id of the conversation to begin, or to go on with. */
  readonly conversation: string;
  /** The top of its own checkout, which may be a worktree, or else its folder. */
  readonly root: string;
  /** The context size at which to compact in mid-turn. */
  readonly threshold: number | null;
  now(): number;
  /** As it is now. */
  setup(): ChatSetup;
  /** Whether its caps allow another request. If not, the turn counts as cut short by one. */
  mayAsk(): boolean;
  /** Gives the function that adds a line to a JSON Lines file. What it throws for, it writes with the next line. */
  appender(path: string): (entry: object) => void;
}

export interface Chat extends Observer {
  readonly routes: Required<NonNullable<Observer['routes']>>;
  progress(): ChatProgress;
  settingsChanged(): void;
}

/** For an agent that runs inside the engine, with no process and no terminal. */
export interface ChatSupport {
  /** Throws a Refusal where it could not work. */
  check(place: Place, setup: ChatSetup): void;
  /** Reports what the conversation holds, and then that it is idle. It asks no model anything. */
  open(host: ChatHost): Promise<Chat>;
}
