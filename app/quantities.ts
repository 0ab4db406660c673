import { Refusal } from './refusal';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const SIZE_UNITS: Readonly<Record<string, number>> = { '': 1, k: 1e3, m: 1e6, b: 1e9 };
const DURATION_UNITS: Readonly<Record<string, number>> = { ms: 1, s: SECOND, m: MINUTE, min: MINUTE, h: HOUR, d: DAY };

/** Reads a number of tokens: `150000`, `150,000`, `150k` or `1.5m`. */
export function parseSize(text: string): number {
  const [, digits, unit = ''] =
    /^(\d{1,3}(?:[,_ ]\d{3})+(?=$)|\d+(?:\.\d+(?=\s*[kmb]))?)\s*([kmb])?$/.exec(tidy(text)) ?? [];
  const size = Math.round(Number(digits?.replace(/[,_ ]/g, '')) * (SIZE_UNITS[unit] ?? Number.NaN));
  if (!Number.isSafeInteger(size)) throw new Refusal(`"${text}" is not a size. Write it as 150000, 150k or 1m.`);
  return size;
}

/** Reads a duration, in milliseconds: `20s`, `55m`, `1h` or `1h 30m`. */
export function parseDuration(text: string): number {
  const part = /(\d+(?:\.\d+)?)\s*(ms|min|[smhd])\s*/g;
  const tidied = tidy(text);
  if (tidied === '0') return 0;
  const total = [...tidied.matchAll(part)].reduce(
    (sum, [, amount, unit = '']) => sum + Number(amount) * (DURATION_UNITS[unit] ?? Number.NaN),
    0,
  );
  if (tidied === '' || tidied.replace(part, '') !== '' || !Number.isSafeInteger(Math.round(total))) {
    throw new Refusal(`"${text}" is not a duration. Write it as 20s, 55m or 1h.`);
  }
  return Math.round(total);
}

/** Reads an amount of money: `5`, `$5` or `0.25`. */
export function parseDollars(text: string): number {
  const digits = /^\$?\s*((?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+)\s*(?:\$|usd)?$/.exec(tidy(text))?.[1];
  if (digits === undefined) throw new Refusal(`"${text}" is not an amount in dollars. Write it as 5 or 0.25.`);
  return Number(digits.replaceAll(',', ''));
}

export function formatDollars(dollars: number): string {
  return dollars.toLocaleString('en-US', { style: 'currency', currency: 'USD' });
}

/** `950`, `96K` or `1.2M`. Rounds down, so that a size never appears to have reached a limit that it has not. */
export function formatSize(tokens: number): string {
  if (tokens < 1e3) return String(tokens);
  if (tokens < 1e6) return `${Math.floor(tokens / 1e3)}K`;
  return tokens < 1e9 ? `${Math.floor(tokens / 1e5) / 10}M` : `${Math.floor(tokens / 1e8) / 10}B`;
}

export function formatSizeIfKnown(tokens: number | null): string {
  return tokens === null ? 'unknown' : formatSize(tokens);
}

/** `8 s`, `55 min`, `1 h 30 min` or `3 d`. */
export function formatDuration(ms: number): string {
  const seconds = Math.max(0, Math.ceil(ms / SECOND));
  if (seconds < 60) return `${seconds} s`;
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes} min`;
  const hours = Math.floor(minutes / 60);
  if (hours >= 48) return `${Math.floor(hours / 24)} d`;
  return minutes % 60 === 0 ? `${hours} h` : `${hours} h ${minutes % 60} min`;
}

function tidy(text: string): string {
  return text.trim().toLowerCase();
}

export function formatCount(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}
