import { z } from 'zod';
import { type EntryReader, type Fragment, oneFile, type Reading } from '../../conversation/reader';
import { textBlock, toolResultBlock, toolUseBlock } from '../shared/records/content-blocks';
import { lenient } from '../shared/records/lenient';
import { callOf, planResult } from './entries-tools';
import { parseLine } from './transcript-lines';

const text = lenient(z.string());
const flag = lenient(z.boolean());

/** Content is a string or a list of blocks, of which those that `block` does not know are dropped. */
function blocksOf<Block>(block: z.ZodType<Block>): z.ZodType<Block[]> {
  return z.preprocess(
    (content) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content),
    z.array(lenient(block)).transform((blocks) => blocks.filter((found) => found !== undefined)),
  );
}

const content = blocksOf(
  z.discriminatedUnion('type', [
    textBlock,
    z.object({ type: z.literal('image') }),
    toolUseBlock,
    toolResultBlock.extend({ content: blocksOf(textBlock).catch([]) }),
  ]),
);
type Blocks = z.output<typeof content>;

const common = z.object({
  timestamp: lenient(z.string().transform(Date.parse).pipe(z.number())),
  isSidechain: flag,
});
const origin = lenient(z.object({ kind: z.string() }));
const user = common.extend({
  type: z.literal('user'),
  message: z.object({ content }),
  parentUuid: z.string().nullish(),
  origin,
  isMeta: flag,
  isCompactSummary: flag,
  toolUseResult: lenient(planResult),
});
const recordSchema = z.discriminatedUnion('type', [
  user,
  common.extend({
    type: z.literal('assistant'),
    message: z.object({ model: text, content }),
    isApiErrorMessage: flag,
  }),
  // What the user types during a turn reaches the model this way.
  common.extend({
    type: z.literal('attachment'),
    attachment: z.object({ type: z.literal('queued_command'), prompt: content, origin, isMeta: flag }),
  }),
  common.extend({ type: z.literal('system'), subtype: z.literal('compact_boundary') }),
  common.extend({ type: z.literal('ai-title'), aiTitle: z.string() }),
  common.extend({ type: z.literal('custom-title'), customTitle: z.string() }),
]);

const INJECTED = /<(system-reminder|ide_\w+)>.*?<\/\1>/gs;
const PASTE_TAGS = /<\/?pasted_content\b[^>\n]*>\n?/g;
const NOT_SAID = /^<(task-notification|local-command-\w+|bash-std\w+)>/;

function textOf(blocks: Blocks): string {
  return blocks.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n');
}

/** Without what the CLI tells the model before and after it. */
function summaryOf(blocks: Blocks): string {
  return textOf(blocks)
    .replace(INJECTED, '')
    .replace(/^This session is being continued.*\s+(Summary:)?/, '')
    .replace(/\n(If you need specific details from before|Continue the conversation from where).*/s, '')
    .trim();
}

function tagged(said: string, tag: string): string {
  return new RegExp(`<${tag}>(.*?)</${tag}>`, 's').exec(said)?.[1] ?? '';
}

/** What the user typed, from the form in which the CLI passed it on. */
function typed(said: string): string {
  if (NOT_SAID.test(said)) return '';
  if (said.startsWith('<bash-input>')) return `!${tagged(said, 'bash-input')}`;
  // The CLI's own commands lead with their name and ask the model nothing. The user's lead with a message.
  if (said.startsWith('<command-name>')) return '';
  if (!said.startsWith('<command-message>')) return said.replace(PASTE_TAGS, '').trim();
  return `${tagged(said, 'command-name')} ${tagged(said, 'command-args')}`.trim();
}

function prompt(blocks: Blocks, from: Pick<z.output<typeof user>, 'origin' | 'isMeta'>): Fragment[] {
  const said = textOf(blocks).replace(INJECTED, '').trim();
  if (said.startsWith('[Request interrupted by user')) return [{ kind: 'cut-short', text: 'Interrupted' }];
  if (from.isMeta || (from.origin && from.origin.kind !== 'human')) return [];
  const words = typed(said) || (blocks.some(({ type }) => type === 'image') ? '[Image]' : '');
  return words ? [{ kind: 'user', text: words }] : [];
}

function ofUser(line: z.output<typeof user>): Omit<Reading, 'at'> {
  const blocks = line.message.content;
  if (line.isCompactSummary) return { fragments: [{ kind: 'summary', text: summaryOf(blocks) }] };
  const results = blocks.flatMap((block): Fragment[] => {
    if (block.type !== 'tool_result') return [];
    const { tool_use_id: id, is_error: failed = false } = block;
    return [{ kind: 'tool-result', id, text: textOf(block.content), failed, plan: line.toolUseResult }];
  });
  if (results.length > 0) return { fragments: results };
  const fragments = prompt(blocks, line);
  return { fragments, follows: (fragments[0]?.kind === 'user' && line.parentUuid) || undefined };
}

function ofAssistant(blocks: Blocks): Fragment[] {
  return blocks.flatMap((block): Fragment[] => {
    if (block.type === 'tool_use') return [callOf(block.id, block.name, block.input)];
    return block.type === 'text' && block.text.trim() ? [{ kind: 'assistant', text: block.text }] : [];
  });
}

function read(record: unknown): Reading | null {
  const { data: line } = recordSchema.safeParse(record);
  if (!line || line.isSidechain) return null;
  const at = line.timestamp;
  switch (line.type) {
    case 'user':
      return { at, ...ofUser(line) };
    case 'assistant':
      if (line.isApiErrorMessage) return { at, fragments: [{ kind: 'cut-short', text: textOf(line.message.content) }] };
      return line.message.model === '<synthetic>' ? null : { at, fragments: ofAssistant(line.message.content) };
    case 'attachment':
      return { at, fragments: prompt(line.attachment.prompt, line.attachment) };
    case 'system': {
      const boundary = parseLine(record);
      if (boundary?.kind !== 'compacted') return null;
      const { before, after, cause } = boundary;
      return { at, fragments: [{ kind: 'compaction', before, after, cause, summary: null }] };
    }
    case 'ai-title':
      return { at, fragments: [{ kind: 'title', text: line.aiTitle, chosen: false }] };
    case 'custom-title':
      return { at, fragments: [{ kind: 'title', text: line.customTitle, chosen: true }] };
  }
}

export const entries: EntryReader = {
  markers: ['"user"', '"assistant"', '"queued_command"', '"compact_boundary"', '"ai-title"', '"custom-title"'],
  outlineMarkers: ['"compact_boundary"', '"role":"user","content":"', '"promptSource"'],
  read,
  // A fork copies its history, so one file holds it all.
  files: oneFile,
};
