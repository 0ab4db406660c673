import { oneLine } from '../../../../app/conversation/excerpt';
import { ownWords } from '../../../../app/conversation/own-words';

/** What a blocked agent asks, short enough for a notification. */
export function asAsk(text: string): string {
  return oneLine(text.replace(/[\s\p{Cc}]+/gu, ' '));
}

/** A conversation's name in a list, from the one that it was given or from its first message. */
export function asTitle(text: string): string {
  return oneLine(ownWords(text)) || 'Untitled conversation';
}
