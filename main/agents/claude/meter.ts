import { contextOf } from '../../../app/agent/signals';
import { SECOND } from '../../../app/quantities';
import type { Observation } from '../adapter';
import { firesAt } from './auto-compact';
import type { Status } from './payloads';
import { cacheLifetimeOf, type Line } from './transcript-lines';

/** The status line rounds the cache's expiry up to a whole second. */
const EXPIRY_ROUNDING = SECOND;

/** A status line that ran this soon after a reply may still show the one before. */
const STATUS_LAG = SECOND;

export interface Meter {
  line(line: Line): void;
  status(status: Status, at: number): void;
  /** The user opened a dialog, which may be the one that rewinds. */
  dialogOpened(): void;
  /** From here on the status line may lag behind the transcript. */
  workBegan(): void;
}

/**
 * One conversation's context size, model and cache. The transcript measures and dates each request. The status line
 * repeats old figures, so its size is taken only where the transcript is silent: after a rewind, which leaves no trace
 * there until the next prompt, and when there is no transcript.
 */
export function trackMeter(emit: Observation['emit'], transcribed: () => boolean): Meter {
  let sent: { ref: string; at: number } | undefined;
  /** The meter's reading. `measured` is null after a compaction, which leaves only an estimate. */
  let last: { at: number; measured: number | null } | undefined;
  let cache: { lifetime: number; expiresAt: number } | undefined;
  /** What the status line last said of the model, once it has run. */
  let shownModel: string | undefined;
  let mayRewind = false;
  let repliedAt = 0;

  function reportCache(lifetime: number, at: number): void {
    cache = { lifetime, expiresAt: at + lifetime };
    emit({ type: 'cache', ...cache, estimated: false, at });
  }

  function reportReply({ request, ref, cacheLifetime, at: answeredAt }: Extract<Line, { kind: 'reply' }>): void {
    const at = sent && sent.ref === ref ? sent.at : answeredAt;
    if (last && at < last.at) return;
    repliedAt = answeredAt;
    last = { at, measured: contextOf(request) };
    if (shownModel === undefined) emit({ type: 'model', name: request.model, window: null, ceiling: null, at });
    emit({ type: 'context', tokens: last.measured, estimated: false, at });
    const lifetime = cacheLifetime ?? (request.cacheRead > 0 ? cache?.lifetime : undefined);
    if (lifetime) reportCache(lifetime, at);
  }

  /** No request was made, so the size is dated just after the last one, and the idle clock runs on. */
  function correct(tokens: number, after: number): void {
    last = { at: after + 1, measured: tokens > 0 ? tokens : null };
    emit({ type: 'context', tokens: last.measured, estimated: false, at: last.at });
  }

  function reportSize(tokens: number, at: number): void {
    const differs = tokens !== (last?.measured ?? 0);
    if (!transcribed()) {
      if (differs) correct(tokens, at);
      return;
    }
    // A conversation that was left just after a rewind may resume at a size that its transcript does not end with.
    const resumed = shownModel === undefined && tokens > 0 && last?.measured && at > repliedAt + STATUS_LAG;
    if (last && (resumed || (mayRewind && differs))) correct(tokens, last.at);
  }

  return {
    line(line) {
      if (line.kind === 'request-sent') sent = line;
      else if (line.kind === 'reply') reportReply(line);
      else if (line.kind === 'compacted' && line.at > (last?.at ?? 0)) {
        last = { at: line.at, measured: null };
        emit({ type: 'context', tokens: line.after, estimated: true, at: line.at });
      }
    },
    status({ model, context_window: context, prompt_cache: reported }, at) {
      const usage = context?.current_usage;
      const tokens = usage ? usage.input_tokens + usage.cache_creation_input_tokens + usage.cache_read_input_tokens : 0;
      const window = context?.context_window_size ?? null;
      const name = model?.display_name ?? model?.id;
      const described = `${name} ${window}`;
      if (name && described !== shownModel)
        emit({ type: 'model', name, id: model?.id, window, ceiling: window && firesAt(window), at });
      reportSize(tokens, at);
      shownModel = described;

      // A recap refreshes the cache and leaves no reply in the transcript.
      const lifetime = cacheLifetimeOf(reported?.ttl);
      if (!reported || !lifetime) return;
      const expiresAt = reported.expires_at * SECOND - EXPIRY_ROUNDING;
      if (expiresAt > (cache?.expiresAt ?? 0) + EXPIRY_ROUNDING) reportCache(lifetime, expiresAt - lifetime);
    },
    dialogOpened() {
      mayRewind = true;
    },
    workBegan() {
      mayRewind = false;
    },
  };
}
