import { Refusal } from '../refusal';

/** Reads `NAME=value` lines as they appear in a shell profile or a `.env` file. Nothing is expanded. */
export function parseEnvironment(text: string): Record<string, string> {
  const entries = text.split('\n').flatMap((raw, index) => {
    const line = raw.trim();
    if (line === '' || line.startsWith('#')) return [];
    const [, name, value = ''] = /^(?:export\s+)?([A-Za-z_]\w*)\s*=(.*)$/.exec(line) ?? [];
    // The line itself may be a secret, so the message gives only its number.
    if (name === undefined)
      throw new Refusal(`Line ${index + 1} of the environment is not a variable. Write it as NAME=value.`);
    const quoted = /^\s*(["'])(.*?)\1(\s+#.*)?$/.exec(value)?.[2];
    return [[name, quoted ?? value.replace(/\s#.*/, '').trim()]];
  });
  return Object.fromEntries(entries);
}
