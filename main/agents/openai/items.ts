import { z } from 'zod';

/** One item of the API's input or output. */
export interface Item {
  readonly type: string;
  readonly [field: string]: unknown;
}

const typed = z.object({ type: z.string() });
/** Checks an item without making it anew, so that its fields keep their order and the prompt cache holds. */
export const item = z.custom<Item>((value) => typed.safeParse(value).success);

const KNOWN = ['message', 'reasoning', 'function_call', 'function_call_output', 'compaction'];

const call = z.object({
  type: z.literal('function_call'),
  call_id: z.string(),
  name: z.string(),
  arguments: z.string(),
});
export type Call = z.infer<typeof call>;

const message = z.object({
  type: z.literal('message'),
  content: z.array(z.object({ text: z.string().optional(), refusal: z.string().optional() })),
});

export const isKnown = ({ type }: Item): boolean => KNOWN.includes(type);
export const isCompaction = ({ type }: Item): boolean => type === 'compaction';

export function callsIn(items: readonly Item[]): Call[] {
  return items.flatMap((each) => call.safeParse(each).data ?? []);
}

/** Empty for anything but a message. */
export function textOf(each: Item): string {
  return (
    message
      .safeParse(each)
      .data?.content.map(({ text, refusal }) => text ?? refusal ?? '')
      .join('') ?? ''
  );
}

export function countMessages(items: readonly Item[]): number {
  return items.filter(({ type }) => type === 'message').length;
}

export function userMessage(text: string): Item {
  return { type: 'message', role: 'user', content: [{ type: 'input_text', text }] };
}

export function callOutput(id: string, output: string): Item {
  return { type: 'function_call_output', call_id: id, output };
}
