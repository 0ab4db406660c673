import { Refusal } from '../../app/refusal';

const KEY = 'bellows.token';

/**
 * The token that this page connects with. It leaves the address bar, where a screenshot or a bookmark would keep it. A
 * printed one is kept for this tab, and a paired one for this browser.
 */
export async function takeToken(): Promise<string | null> {
  const given = new URLSearchParams(location.hash.slice(1));
  const [printed, code] = [given.get('token'), given.get('pair')];
  history.replaceState(null, '', location.pathname);
  if (printed !== null) sessionStorage.setItem(KEY, printed);
  if (code !== null) {
    const response = await fetch('/pair', { method: 'POST', headers: { Authorization: `Bearer ${encodeURI(code)}` } });
    const text = await response.text();
    if (response.ok) localStorage.setItem(KEY, text);
    // A browser that is paired may open its old link again.
    else if (localStorage.getItem(KEY) === null)
      throw new Refusal(text || 'This link has been used, or is over ten minutes old. Pair again.');
    sessionStorage.removeItem(KEY);
  }
  const token = sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY);
  return token !== null && /^[\w.~-]+$/.test(token) ? token : null;
}

/** A failed WebSocket does not say why, so the token is checked over HTTP. */
export function isRefused(token: string): Promise<boolean> {
  return fetch('/check', { headers: { Authorization: `Bearer ${token}` } }).then(
    (response) => response.status === 401,
    () => false,
  );
}
