import type { Decision } from '../../app/agent/decide';
import type { Facts } from '../../app/agent/facts';
import { reduce } from '../../app/agent/reduce';
import { withSummary } from '../../app/carry-over/message';
import { isSlashCommand } from '../../app/queue/message-text';
import type { Keyboard } from '../terminal/keyboard';
import type { Runner } from './runner';

/**
 * Types what the rules ask for, if they still do once the files and the screen have been read to their ends. The last
 * decision and the write happen in one tick.
 */
export async function typeIfSafe(
  runner: Runner,
  keyboard: Keyboard,
  decide: (facts: Facts) => Decision,
): Promise<void> {
  const { context, adapter, files, pane, dispatch } = runner.stage;
  const { typing, brakes } = adapter;
  await runner.run?.catchUp();
  const { action } = decide(files.facts);
  if (!typing || !pane.level) return;
  const at = context.clock.now();

  if (action?.type === 'interrupt') {
    keyboard.type(brakes?.interrupt ?? '');
    dispatch({ type: 'turn-cut', at });
  } else if (action?.type === 'compact') {
    keyboard.type(typing.compact);
    dispatch({ type: 'compaction-typed', trigger: action.trigger, at });
  } else if (action?.type === 'deliver') {
    // Stored as `sending` before the write, so that no crash can send it twice. That takes time, so it is decided again.
    const putBack = { type: 'message-marked', id: action.id, status: 'queued', at } as const;
    let typed = false;
    dispatch({ ...putBack, status: 'sending' });
    try {
      await files.save();
      await runner.run?.catchUp();
      const [message] = files.facts.queue;
      if (!pane.level || message?.id !== action.id || decide(reduce(files.facts, putBack)).action?.type !== 'deliver')
        return;
      const summary = isSlashCommand(message.text) ? null : files.facts.summary;
      keyboard.type(typing.message(summary ? withSummary(summary.text, message.text) : message.text));
      if (summary) dispatch({ type: 'summary-sent', at });
      typed = true;
    } finally {
      if (!typed) dispatch(putBack);
    }
  }
}
