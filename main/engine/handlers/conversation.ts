import type { AgentRecord } from '../../../app/agent/view';
import type { Page, Source } from '../../../app/protocol/conversation';
import { SECOND } from '../../../app/quantities';
import type { Place } from '../../agents/adapter';
import { type OpenConversation, openConversation } from '../../conversation/conversation';
import type { ConversationFile } from '../../conversation/reader';
import { listCommands } from '../../conversation/user-commands';
import type { Machine } from '../../machines/machine';
import { placeOfAgent } from '../accounts/place';
import { Archive } from '../compaction/archive';
import { on } from '../context';
import { placeToRead } from '../machines/mounted-files';
import type { Handlers, Parts } from './handler';

/** More than fit on a screen. One that is dropped loses only its outline. */
const KEPT_OPEN = 32;
/** Also how late a window learns that an agent has moved to another file. */
const CHANGE_WAIT = SECOND;
/** The composer takes this itself, whatever the CLI calls it. */
const COMPOSERS_OWN = { compact: 'Compact in place, or into a new conversation' };
const UNWRITTEN: Page = { transcript: null, size: 0, from: 0, to: 0, last: true, entries: [] };

export function conversationHandlers({ context, roster }: Parts): Handlers<'conversation'> {
  /** Least recently used first. */
  const opened = new Map<string, OpenConversation>();

  async function remembered(
    machine: Machine,
    name: string,
    locate: () => Promise<{ kind: string; files: readonly ConversationFile[] }>,
  ): Promise<OpenConversation | null> {
    const key = `${machine.name ?? ''}:${name}`;
    if (!opened.has(key)) {
      const { kind, files } = await locate();
      const { entries } = context.kinds.of(kind);
      if (entries && !opened.has(key)) opened.set(key, openConversation(machine, entries, files));
    }
    const conversation = opened.get(key);
    if (!conversation) return null;
    opened.delete(key);
    opened.set(key, conversation);
    for (const old of [...opened.keys()].slice(0, -KEPT_OPEN)) opened.delete(old);
    return conversation;
  }

  async function placeOf(record: AgentRecord): Promise<Place> {
    const reader = { machine: record.machine, account: context.accounts.byId(record.account), agent: record.id };
    return placeToRead(context, reader, await placeOfAgent(context, record));
  }

  async function open(source: Source): Promise<OpenConversation | null> {
    if ('archived' in source)
      return remembered(context.machine, source.archived, async () => new Archive(context).open(source.archived));
    const { record, facts } = roster.find(source.agent);
    const { conversation } = facts;
    const { entries, findTranscript } = context.kinds.of(record.kind);
    if (!conversation || !entries) return null;
    const place = await placeOf(record);
    // An empty file would hide the history that its first line is about to name.
    const written = async (path?: string | null): Promise<string | null> =>
      path && (await place.machine.stat(path))?.size ? path : null;
    const path =
      (await written(conversation.transcript)) ?? (await written(await findTranscript?.(place, conversation)));
    return path
      ? remembered(place.machine, path, async () => ({ kind: record.kind, files: await entries.files(place, path) }))
      : null;
  }

  return {
    'conversation.before': async ({ source, position }) => (await open(source))?.before(position) ?? UNWRITTEN,
    'conversation.after': async ({ source, position }) => (await open(source))?.after(position) ?? UNWRITTEN,
    'conversation.outline': async ({ source }) => (await open(source))?.outline() ?? { rewound: [], compactions: [] },
    'conversation.search': async ({ source, query }) => (await open(source))?.search(query) ?? [],
    'conversation.output': async ({ source, position, id }) => (await open(source))?.output(position, id) ?? '',

    async 'conversation.changed'({ source, transcript, size }) {
      const differs = async (): Promise<boolean> => {
        const now = await open(source);
        return (now?.transcript ?? null) !== transcript || ((await now?.size()) ?? 0) !== size;
      };
      const watched = await open(source);
      let wake = (): void => undefined;
      const woken = new Promise<void>((resolve) => {
        wake = resolve;
      });
      const timer = setTimeout(wake, CHANGE_WAIT).unref();
      const name = 'agent' in source ? roster.find(source.agent).record.machine : null;
      const path = watched && context.sites.pathsOf(name).outside(watched.transcript);
      const unwatch = path === null ? null : on(context, name).machine.watch(path, wake);
      try {
        return (await differs()) || (await woken.then(differs));
      } finally {
        clearTimeout(timer);
        unwatch?.();
      }
    },

    async 'conversation.commands'({ agent }) {
      const { record } = roster.find(agent);
      const { commands = async () => [] } = context.kinds.of(record.kind);
      return listCommands(COMPOSERS_OWN, commands(await placeOf(record)));
    },
  };
}
