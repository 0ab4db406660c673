import { Refusal } from '../../../app/refusal';
import { screenText } from '../../terminal/screen';
import type { Handlers, Parts, Session } from './handler';

export function terminalHandlers({ roster }: Parts): Handlers<'terminal'> {
  const unwatch = (agent: string, { views }: Session): void => {
    const { id } = roster.find(agent).record;
    views.get(id)?.close();
    views.delete(id);
  };

  return {
    'terminal.watch'({ agent }, session) {
      unwatch(agent, session);
      const { record, pane } = roster.find(agent);
      session.views.set(record.id, pane.watch(session.send));
    },
    'terminal.unwatch': ({ agent }, session) => unwatch(agent, session),
    'terminal.parsed': ({ agent, chars }, { views }) => views.get(roster.find(agent).record.id)?.parsed(chars),
    'terminal.resize': ({ agent, cols, rows }) => roster.find(agent).resize({ cols, rows }),
    'terminal.input'({ agent: name, data }) {
      const agent = roster.find(name);
      if (agent.facts.process.phase === 'exited')
        throw new Refusal(`${agent.record.name} is not running. Restart it first.`);
      agent.press(data);
    },
    'terminal.text': async ({ agent }) => screenText(await roster.find(agent).pane.read()),
  };
}
