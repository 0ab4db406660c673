import { join, posix } from 'node:path';
import { Refusal } from '../../../app/refusal';
import { hasKeyPress } from '../../terminal/escapes';
import { plainName, storePastedFile } from '../../terminal/pasted-files';
import { screenText } from '../../terminal/screen';
import { SharedSize } from '../../terminal/shared-size';
import type { Agent } from '../agent/agent';
import { screenOfChat } from '../chat/chat-screen';
import type { Handlers, Parts, Session } from './handler';

export function terminalHandlers({ roster, context }: Parts): Handlers<'terminal'> {
  const sizes = new WeakMap<Agent, SharedSize<Session>>();
  const sizeOf = (agent: Agent): SharedSize<Session> => {
    const size = sizes.get(agent) ?? new SharedSize((next) => agent.resize(next));
    sizes.set(agent, size);
    return size;
  };
  /** The sessions that give up their sizes when they go. */
  const sizing = new WeakSet<Session>();

  return {
    'terminal.watch'({ agent, screenFirst }, { views, send }) {
      const { record, pane } = roster.find(agent);
      views.get(record.id)?.close();
      views.set(record.id, pane.watch(send, screenFirst));
    },
    'terminal.unwatch'({ agent: name }, session) {
      const agent = roster.find(name);
      session.views.get(agent.record.id)?.close();
      session.views.delete(agent.record.id);
      sizeOf(agent).leave(session);
    },
    'terminal.parsed': ({ agent, chars }, { views }) => views.get(roster.find(agent).record.id)?.parsed(chars),
    'terminal.resize'({ agent, cols, rows, focused }, session) {
      const size = sizeOf(roster.find(agent));
      size.ask(session, { cols, rows });
      if (focused) size.prefer(session);
      if (sizing.has(session)) return;
      sizing.add(session);
      session.gone.addEventListener('abort', () => {
        for (const each of roster.everyone) sizes.get(each)?.leave(session);
      });
    },
    'terminal.input'({ agent: name, data }, session) {
      const agent = roster.find(name);
      if (agent.facts.process.phase === 'exited')
        throw new Refusal(`${agent.record.name} is not running. Restart it first.`);
      if (agent.chat)
        throw new Refusal(`${agent.record.name} has no terminal. Use bellows send, or bellows chat stop.`);
      if (agent.facts.link !== null)
        throw new Refusal(`${agent.record.name} is disconnected, so nothing was typed. ${agent.facts.link}`);
      if (hasKeyPress(data)) sizeOf(agent).prefer(session);
      agent.press(data);
    },
    async 'terminal.text'({ agent: name }) {
      const agent = roster.find(name);
      return context.kinds.of(agent.record.kind).chat
        ? screenOfChat(context, agent)
        : screenText(await agent.pane.read());
    },
    async 'terminal.storeFile'({ agent, name, base64 }) {
      const bytes = Buffer.from(base64, 'base64');
      const { sites, clock, host } = context;
      const record = agent === undefined ? undefined : roster.find(agent).record;
      if (!record?.machine) return storePastedFile(join(host.home, 'pasted'), name, bytes, clock.now());
      const { machine, folder } = sites.of(record);
      const path = posix.join(folder, 'agents', record.id, 'pasted', String(clock.now()), plainName(name));
      await machine.write(path, bytes);
      return path;
    },
  };
}
