import OpenAI from 'openai';
import { toResponseInputItems } from 'openai/lib/responses/ResponseInputItems';
import type { FunctionTool, ResponseInputItem } from 'openai/resources/responses/responses';
import { z } from 'zod';
import type { ModelRequest } from '../../../app/agent/signals';
import { SECOND } from '../../../app/quantities';
import { lenient } from '../shared/records/lenient';
import type { Access } from './access';
import { complaintFault, Fault, faultOf } from './faults';
import { type Item, isKnown, item } from './items';

/** A reply waits for its figures, so they are given up on soon. */
const COUNT_WITHIN = 15 * SECOND;

const tokenCount = z.int().nonnegative();
/** The SDK checks nothing that it receives, and servers that imitate the API leave figures out or null. */
const usageSchema = z.object({
  input_tokens: tokenCount,
  output_tokens: tokenCount,
  input_tokens_details: lenient(
    z.object({ cached_tokens: lenient(tokenCount), cache_write_tokens: lenient(tokenCount) }),
  ),
});

/** What every request of a conversation starts with. It must not vary, or the prompt cache is lost. */
export interface Prefix {
  readonly model: string;
  readonly instructions: string;
  readonly tools: FunctionTool[];
  readonly cacheKey: string;
}

export interface Question {
  readonly input: readonly Item[];
  readonly store: boolean;
  readonly previous: string | null;
  /** The size at which the server is to compact. */
  readonly threshold: number | null;
}

export interface Answer {
  readonly id: string;
  readonly output: Item[];
  /** Input and output together. */
  readonly tokens: number | null;
}

export interface ApiListener {
  text(more: string): void;
  compacting(): void;
  spent(request: ModelRequest): void;
}

/** One attempt at each call, which throws a Fault. */
export interface Api {
  respond(question: Question): Promise<Answer>;
  compact(input: readonly Item[]): Promise<Item[]>;
  /** Null where the server cannot say. */
  count(input: readonly Item[]): Promise<number | null>;
}

export function connect(access: Access, prefix: Prefix, signal: AbortSignal, listener: ApiListener): Api {
  const { address: baseURL, key: apiKey, organization, project } = access;
  const { model, instructions, tools, cacheKey } = prefix;
  // The SDK's own wait between attempts has no limit, and can be neither shown nor stopped.
  const { responses } = new OpenAI({ baseURL, apiKey, organization, project, maxRetries: 0, logLevel: 'off' });
  const fail = (error: unknown): never => {
    throw faultOf(error, access);
  };

  /** Returns the input and output together, or null where the server does not say. */
  function bill({ id, usage: reported, model: named }: { id: string; usage?: unknown; model?: string }): number | null {
    const { data: usage } = usageSchema.safeParse(reported);
    if (!usage) return null;
    const { cached_tokens: cacheRead = 0, cache_write_tokens: cacheWrite = 0 } = usage.input_tokens_details ?? {};
    const input = Math.max(0, usage.input_tokens - cacheRead - cacheWrite);
    listener.spent({ id, model: named || model, input, cacheRead, cacheWrite, output: usage.output_tokens });
    return usage.input_tokens + usage.output_tokens;
  }

  async function respond({ input, store, previous, threshold }: Question): Promise<Answer> {
    const stream = await responses.create(
      {
        model,
        instructions,
        tools,
        prompt_cache_key: cacheKey,
        // Even where the server stores it, so that the conversation outlives what is stored.
        include: ['reasoning.encrypted_content'],
        store,
        previous_response_id: previous ?? undefined,
        context_management: threshold === null ? undefined : [{ type: 'compaction', compact_threshold: threshold }],
        stream: true,
        input: asInput(input),
      },
      { signal },
    );
    const done: unknown[] = [];
    for await (const event of stream) {
      // The API has this event, and this version of the SDK's types does not.
      if ((event.type as string) === 'response.compaction.compacting') listener.compacting();
      switch (event.type) {
        case 'response.output_text.delta':
        case 'response.refusal.delta':
          listener.text(event.delta);
          break;
        case 'response.output_item.added':
          if (event.item.type === 'compaction') listener.compacting();
          break;
        case 'response.output_item.done':
          done.push(event.item);
          break;
        case 'response.completed': {
          const { id, output } = event.response;
          const tokens = bill(event.response);
          return { id, output: itemsOf(done.length < output?.length ? output : done), tokens };
        }
        case 'response.failed':
        case 'response.incomplete': {
          const { error, incomplete_details: details } = event.response;
          bill(event.response);
          throw complaintFault(
            error ?? { message: `it is incomplete (${details?.reason ?? 'no reason given'})` },
            access,
          );
        }
        case 'error':
          throw complaintFault(event, access);
      }
    }
    throw new Fault('other', 'The reply was cut short: its stream ended before it was complete.');
  }

  async function compact(input: readonly Item[]): Promise<Item[]> {
    const body = { model, instructions, prompt_cache_key: cacheKey, input: asInput(input) };
    const compacted = await responses.compact(body, { signal });
    bill(compacted);
    const output = itemsOf(compacted.output);
    // It is about to replace the whole context.
    if (output.length === 0) throw new Fault('other', 'The server returned an empty context.');
    return output;
  }

  return {
    respond: (question) => respond(question).catch(fail),
    compact: (input) => compact(input).catch(fail),
    count: (input) =>
      responses.inputTokens
        .count({ model, instructions, tools, input: asInput(input) }, { signal, timeout: COUNT_WITHIN })
        .then(({ input_tokens }) => tokenCount.parse(input_tokens))
        .catch(() => null),
  };
}

function itemsOf(output: unknown): Item[] {
  const { data } = item.array().safeParse(output);
  if (!data) throw new Fault('other', 'The server did not answer as the Responses API does. Check its address.');
  return data;
}

/**
 * The API refuses `created_by` as input, even on an item that it has just returned. The SDK takes that off and changes
 * nothing else in the types that are known here, but throws at a type that is new to it.
 */
function asInput(items: readonly Item[]): ResponseInputItem[] {
  return items.flatMap((each) => {
    const untyped = each as unknown as ResponseInputItem;
    return isKnown(each) ? toResponseInputItems([untyped]) : untyped;
  });
}
