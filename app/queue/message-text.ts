import { Refusal } from '../refusal';

/** What an agent whose turn was cut short is told. */
export const CONTINUE = 'Continue.';

/** Makes text safe to paste: no control character is left that could end the paste or act as a key. */
export function cleanMessage(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/[\x00-\x08\x0b-\x1f\x7f-\x9f]/g, '')
    .trim();
}

/** `cleanMessage`, which must leave something to send. */
export function checkMessage(typed: string): string {
  const text = cleanMessage(typed);
  if (text === '') throw new Refusal('The message is empty. Give it some text.');
  return text;
}

/** A CLI runs these itself, and may report no prompt for them. */
export function isSlashCommand(text: string): boolean {
  return /^\/[\w:-]+(\s|$)/.test(text);
}

/** Whether a prompt that the CLI reports is this message, give or take the spacing that CLIs change. */
export function isPromptOf(prompt: string, message: string): boolean {
  const squeeze = (text: string): string => text.normalize().replace(/\s+/g, '');
  return squeeze(prompt).includes(squeeze(message).slice(0, 200));
}
