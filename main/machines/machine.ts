import type { Readable, Writable } from 'node:stream';

export type Environment = Readonly<Record<string, string>>;

export interface Command {
  /** An absolute path, as `which` gives it. */
  readonly file: string;
  readonly args: readonly string[];
  readonly cwd?: string;
  /** The whole environment: nothing is inherited. */
  readonly env: Environment;
}

export interface FileInfo {
  readonly directory: boolean;
  readonly size: number;
  readonly modifiedAt: number;
}

/** A running program and its standard streams, whose output waits until it is resumed or piped. */
export interface Program {
  readonly pid: number;
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
  /** Resolves when it has ended, or its machine is cut off. */
  readonly ended: Promise<void>;
}

/** A program that talks in lines on its standard streams. */
export interface Dialogue {
  /** Ends when the program does. */
  readonly lines: AsyncIterable<string>;
  send(line: string): void;
  /** Ends the program, and resolves when it is gone. */
  close(): Promise<void>;
}

export interface TerminalSize {
  readonly cols: number;
  readonly rows: number;
}

export interface TerminalListener {
  data(text: string): void;
  /** Replaces everything so far, scrollback included. */
  redraw(text: string): void;
  /** Null: the terminal itself was lost, through no doing of the program's. */
  exit(code: number | null): void;
}

export interface TerminalProcess {
  readonly pid: number;
  /** Tells it from a later process with the same pid, where its terminal does not. */
  readonly stamp?: string;
  write(data: string): void;
  /** Writes the mirror's answer to a query, unless something nearer the program has answered it. */
  answer(data: string): void;
  resize(size: TerminalSize): void;
  /** With `stall` the program waits too, even where the terminal could take its output meanwhile. */
  pause(stall: boolean): void;
  /** Resolves once the listener has heard anything that it missed. */
  resume(): void | Promise<void>;
  /**
   * Says whether redraws must include the history, where the terminal keeps its own; at first they need not. Resolves
   * once the listener has any that was left out.
   */
  wantHistory?(wanted: boolean): Promise<void>;
  /** Ends the whole process tree. */
  kill(): Promise<void>;
  /** Stops listening and leaves it running, where it can outlive the engine. */
  leave?(): void;
}

/** Processes and files on one computer. Adapters reach the world through nothing else. */
export interface Machine {
  /** What the user calls it. This computer has no name. */
  readonly name?: string;
  readonly platform: NodeJS.Platform;
  /** The login shell's variables. */
  environment(): Promise<Environment>;
  /** Finds a command on the `PATH` of `env`, never in the working folder. */
  which(command: string, env: Environment): Promise<string | null>;
  /** Runs to the end, for at most `timeout` ms. A null code means that it could not start or was cut off. */
  run(command: Command, timeout: number): Promise<{ code: number | null; stdout: string; stderr: string }>;
  /** `complain` hears its standard error. */
  converse(command: Command, timeout: number, complain?: (text: string) => void): Dialogue;
  /** In a session of its own, where a Ctrl+C meant for the engine does not reach it. */
  start(command: Command): Promise<Program>;
  openTerminal(command: Command, size: TerminalSize, listener: TerminalListener): Promise<TerminalProcess>;
  /** `pid` and everything below it, parents first. */
  processTree(pid: number): Promise<number[]>;
  /** Tells a process from a later one with the same pid. Undefined when there is none. */
  processStamp(pid: number): Promise<string | undefined>;
  /** Asks a process and its descendants to end, and kills those that have not after two seconds. */
  endProcessTree(pid: number): Promise<void>;

  /** Null when there is no such file; the same for `read`, `readText` and `realPath`. */
  stat(path: string): Promise<FileInfo | null>;
  read(path: string, offset: number, length: number): Promise<Buffer | null>;
  readText(path: string): Promise<string | null>;
  realPath(path: string): Promise<string | null>;
  /** Names in a folder; none when it is missing. */
  list(folder: string): Promise<string[]>;
  /** Replaces the file at once, owner-only, making its folders. */
  write(path: string, data: string | Buffer): Promise<void>;
  /** A file or a folder, with its modes and times, making the folders above `to`. */
  copy(from: string, to: string): Promise<void>;
  makeFolder(path: string): Promise<void>;
  remove(path: string): Promise<void>;
  /**
   * Calls back when a file, or anything directly in a folder, may have changed. The path and its parents need not
   * exist yet. Returns the function that stops it.
   */
  watch(path: string, changed: () => void): () => void;
}
