import type { FileInfo } from '../machine';

/** Reads what `describe` in `shell.sh` prints. BSD gives the time in seconds, and the others as a date. */
export function parseFileInfo(text: string): FileInfo {
  const [size, time = '', kind = ''] = text.split('|');
  const date = /^(\S+) (\S+) ([+-]\d\d)(\d\d)$/.exec(time);
  return {
    directory: /^directory$/i.test(kind),
    size: Number(size),
    modifiedAt: date ? Date.parse(`${date[1]}T${date[2]}${date[3]}:${date[4]}`) : Math.floor(Number(time) * 1000),
  };
}
