/** Any of these could end a bracketed paste, or act as a key. Tabs and line ends are text. */
const CONTROLS = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]/g;

export function withoutControls(text: string): string {
  return text.replace(CONTROLS, '');
}

/** A path as one word, for a shell or a CLI's input box. `platform` is that of the machine that runs the agent. */
export function quotePath(path: string, platform: string): string {
  if (platform === 'win32') return /^[\w:\\.-]+$/.test(path) ? path : `"${path}"`;
  return /^[\w/.-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}
