import type { ModelRequest } from '../../app/agent/signals';
import { claudeHistory } from './claude/history';
import { codexHistory } from './codex/history';

/** What the lines of a file have said so far. It is stored, so that a later reading can go on from where one ended. */
export interface Memory {
  /** The folder in which the conversation began. */
  origin?: string;
  model?: string;
  /** Whether the file gives each request a record of its own. */
  itemised?: boolean;
}

export interface HistoryReader {
  /** Only the lines that hold one of these are handed over. */
  readonly markers: readonly string[];
  /** The bytes are valid only during the call. */
  line(bytes: Buffer): void;
}

/** How a CLI keeps the record of all its requests, whoever ran it. */
export interface History {
  /** The folders to search, inside an account's config folder, and how many levels below them. */
  readonly folders: readonly string[];
  readonly depth: number;
  readonly fileName: RegExp;
  /** A request may be reported many times, and from several files. */
  reader(path: string, memory: Memory, found: (request: ModelRequest, at: number) => void): HistoryReader;
}

/** By kind of agent. Apart from the registry, so that a thread that reads history loads no adapter. */
export const histories: Readonly<Record<string, History>> = { claude: claudeHistory, codex: codexHistory };
