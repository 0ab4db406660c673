import { Refusal } from '../refusal';

// No refusal here repeats its text, which may be a key that was pasted in the wrong place.

export function parseModel(text: string): string {
  if (/^(?!sk-)\S{1,200}$/.test(text.trim())) return text.trim();
  throw new Refusal("That is not a model's name. Write one word, such as gpt-6.2-sol.");
}

/** An address is stored and shown in the open, so it may hold no login and no query. */
export function parseAddress(text: string): string {
  if (/^(https?:\/\/[^\s/@?#]+(\/[^\s?#]*)?)?$/i.test(text.trim())) return text.trim();
  throw new Refusal('That is not a plain http or https address. Write it as https://HOST/v1, with no key in it.');
}

export function parseKey(text: string): string {
  if (/^[!-~]{1,8000}$/.test(text.trim())) return text.trim();
  throw new Refusal('An API key is one word of plain letters, digits and signs. Copy it again.');
}
