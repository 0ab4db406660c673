import { parse, TomlError } from 'smol-toml';

/** Undefined for broken text, which the CLI itself reports when it starts. */
export function parseToml(text: string): unknown {
  try {
    return parse(text.replace(/^\uFEFF/, ''));
  } catch (error) {
    if (error instanceof TomlError) return undefined;
    throw error;
  }
}
