import { spawnSync } from 'node:child_process';

/** Other processes make and remove files meanwhile. These programs go on past one that has gone, and Node would throw. */
const linesOf = (file: string, ...args: string[]) =>
  spawnSync(file, args, { encoding: 'utf8' }).stdout.split('\n').filter(Boolean);

export const filesHolding = (folder: string, pattern: string) => linesOf('grep', '-rlE', pattern, folder);

/** The CLI's own, and not the copy in the data folder. */
export const transcriptOf = (home: string, conversation: string) =>
  linesOf('find', home, '-name', `*${conversation}.jsonl`).find((path) => path.startsWith(`${home}/.`));
