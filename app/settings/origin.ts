import { Refusal } from '../refusal';

const ORIGIN = /^(https?):\/\/([a-z\d.-]+|\[[\da-f:]+\])(?::(\d{1,5}))?\/?$/;

/** As a browser would send it. Empty for none. */
export function parseOrigin(text: string): string {
  const typed = text.trim().toLowerCase();
  if (typed === '') return '';
  const [, scheme, host = '', port] = ORIGIN.exec(typed) ?? [];
  if (!scheme) throw new Refusal(`"${text}" is not an origin. Write it as https://bellows.example.com, with no path.`);
  if (scheme === 'http' && !['localhost', '127.0.0.1', '[::1]'].includes(host)) {
    throw new Refusal('Without https, anyone on the way could take the token. Use https, or a tunnel to localhost.');
  }
  const usual = port === undefined || Number(port) === (scheme === 'https' ? 443 : 80);
  return `${scheme}://${host}${usual ? '' : `:${Number(port)}`}`;
}
