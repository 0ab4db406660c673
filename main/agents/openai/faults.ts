import { APIConnectionError, APIError } from 'openai';
import { SECOND } from '../../../app/quantities';
import { cleanMessage } from '../../../app/queue/message-text';
import { messageOf } from '../../../app/refusal';
import type { Access } from './access';

const QUOTED_CHARS = 400;
/** A shorter key is a placeholder for a server that wants none, and may be any common word. */
const SHORTEST_SECRET = 8;

export type FaultKind =
  /** Asking again may help. */
  | 'busy'
  | 'rate-limit'
  /** Asking again without one thing may help. */
  | 'lost-chain'
  | 'no-server-compaction'
  | 'bad-input'
  /** The newest part of the input will never be taken. */
  | 'overflow'
  | 'refused'
  /** No part of the conversation will be. */
  | 'unreadable'
  | 'other';

/** A request that came to nothing. Its message is for the user, and never holds the key. */
export class Fault extends Error {
  readonly kind: FaultKind;
  /** How long the server asked us to wait, in milliseconds. */
  readonly wait: number | null;

  constructor(kind: FaultKind, message: string, wait: number | null = null) {
    super(message);
    this.kind = kind;
    this.wait = wait;
  }
}

/** How the server says what went wrong, with an HTTP status or inside a stream. */
export interface Complaint {
  readonly status?: number;
  readonly code?: string | null;
  readonly param?: string | null;
  readonly message: string;
  readonly headers?: Headers;
}

export function faultOf(error: unknown, access: Access): Fault {
  if (error instanceof Fault) return error;
  if (error instanceof APIConnectionError) {
    return new Fault('busy', `Could not reach ${access.address}: ${quote(rootCause(error), access)}`);
  }
  if (error instanceof APIError) return complaintFault(error, access);
  return new Fault('other', `The reply was cut short: ${quote(rootCause(error), access)}`);
}

export function complaintFault({ status, code, param, message, headers }: Complaint, access: Access): Fault {
  const said = quote(message.replace(`${status} `, ''), access);
  const about = (pattern: RegExp): boolean => pattern.test(`${code} ${param} ${message}`);

  // The server's own words would quote a part of the key.
  if (status === 401)
    return new Fault('other', `The API key from ${access.keySource} was refused (401). Set another, then retry.`);
  if (code === 'insufficient_quota') return new Fault('other', `The API account has no quota left: ${said}`);
  if (status === 429) return new Fault('rate-limit', `Rate limit reached (429): ${said}`, retryAfter(headers));
  if (status === 408 || (status ?? 0) >= 500)
    return new Fault('busy', `The server failed (${status}): ${said}`, retryAfter(headers));
  if (status === 413 || about(/context_length_exceeded|string_above_max_length|context window/)) {
    return new Fault(
      'overflow',
      "The conversation does not fit the model's context window. Carry it over to a new one, or send less.",
    );
  }
  if (code === 'invalid_encrypted_content') {
    return new Fault(
      'unreadable',
      'This key or model cannot read the encrypted context. Change back, or carry it over to a new conversation.',
    );
  }
  if (code === 'invalid_prompt') return new Fault('refused', `The server refused the message: ${said}`);
  if (status === undefined) return new Fault('other', `The reply failed: ${said}`);

  const text = `The server refused the request (${status}): ${said}`;
  if (about(/previous_response/)) return new Fault('lost-chain', text);
  if (about(/context_management|compact_threshold/)) return new Fault('no-server-compaction', text);
  return new Fault(about(/\binput|\bitem|tool output/i) ? 'bad-input' : 'other', text);
}

/** In seconds, or as a date. */
function retryAfter(headers: Headers | undefined): number | null {
  const text = headers?.get('retry-after');
  if (!text) return null;
  const wait = Number.isNaN(Number(text)) ? Date.parse(text) - Date.now() : Number(text) * SECOND;
  return Number.isFinite(wait) ? Math.max(0, wait) : null;
}

function rootCause(error: unknown): string {
  const inner = error instanceof AggregateError ? error.errors[0] : error instanceof Error && error.cause;
  return inner ? rootCause(inner) : messageOf(error);
}

function quote(text: string, { key }: Access): string {
  const hidden = key.length < SHORTEST_SECRET ? text : text.replaceAll(key, '[key]');
  return cleanMessage(hidden).replace(/\s+/g, ' ').slice(0, QUOTED_CHARS).replace(/\.?$/, '.');
}
