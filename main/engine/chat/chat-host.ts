import type { Launch } from '../../../app/agent/facts';
import type { AgentRecord } from '../../../app/agent/view';
import { reachedCap } from '../../../app/budget/caps';
import { type CliChoices, resolveSetting, subjectOf } from '../../../app/settings/resolve';
import type { Place } from '../../agents/adapter';
import type { ChatHost, ChatSetup } from '../../agents/chat';
import { checkoutAround } from '../../machines/folders';
import type { Context } from '../context';
import type { Stage } from '../launch/run';
import { Log } from '../storage/log';

/** The key's owner in the secret store, where the others are agents and accounts. */
export const CHAT_SECRETS = 'chat';

export function chatSetup({ settings, secrets }: Context, record: AgentRecord, cli: CliChoices = {}): ChatSetup {
  const subject = subjectOf(record);
  return {
    own: secrets.get(record.id),
    key: () => secrets.get(CHAT_SECRETS).key,
    address: resolveSetting('chat.address', settings.scopes, subject).value,
    model: resolveSetting('chat.model', settings.scopes, subject, cli).value,
    chaining: resolveSetting('chat.chaining', settings.scopes, subject).value,
    compaction: resolveSetting('chat.compaction', settings.scopes, subject).value,
  };
}

export async function chatHost(stage: Stage, record: AgentRecord, place: Place, launch: Launch): Promise<ChatHost> {
  const { context, files, dispatch } = stage;
  const { conversation } = files.facts;
  if (!conversation) throw new Error('A chat was launched without a conversation.');
  return {
    ...place,
    conversation: conversation.id,
    root: (await checkoutAround(place.machine, place.cwd)) ?? place.cwd,
    folder: files.launchFolder,
    threshold: launch.midTurnAt,
    emit: dispatch,
    now: () => context.clock.now(),
    setup: () => chatSetup(context, record, files.facts.cliChoices),
    mayAsk() {
      if (!reachedCap(files.facts.caps)) return true;
      dispatch({ type: 'turn-cut', at: context.clock.now() });
      return false;
    },
    appender(path) {
      const log = new Log(path);
      return (entry) => {
        log.add(entry);
        log.flush();
      };
    },
  };
}
