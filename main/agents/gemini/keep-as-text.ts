import { guardStart } from '../shared/screen/prompt-guard';

/** Gemini CLI and Qwen Code trim a prompt before they look for a command, so the guard is a blank that is no space. */
export function keepAsText(text: string, commands: readonly string[]): string {
  return guardStart(text, commands) === text ? text : `\u2800${text}`;
}

export function withoutGuard(text: string): string {
  return text.replace(/^\u2800/, '').trim();
}
