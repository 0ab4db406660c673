import { expect, test } from 'vitest';
import { midTurnLimit } from '../../../resources/hooks/opencode-limit.mjs';

/** `step` gives the input limit that the CLI finds at the end of a step. */
function conversation(options, limit, config = {}) {
  const hooks = midTurnLimit({ threshold: 150_000, ...options });
  const sessionID = 'ses_1';
  hooks.config(config);
  return {
    prompt: () => hooks['chat.message']({ sessionID }),
    compact: () => hooks['experimental.session.compacting']({ sessionID }),
    step({ total = 20_000, tool = true } = {}) {
      hooks['experimental.chat.messages.transform']();
      hooks['chat.params']({ sessionID, agent: 'build', model: { limit } });
      if (tool) for (const when of ['before', 'after']) hooks[`tool.execute.${when}`]({ sessionID });
      hooks.event({ event: { type: 'message.updated', properties: { info: { sessionID, tokens: { total } } } } });
      return limit.input;
    },
  };
}

test.each([
  [{ context: 1_000_000, output: 64_000 }, {}, 170_000],
  [{ context: 1_000_000, output: 8000 }, {}, 158_000],
  [{ context: 400_000, input: 272_000, output: 128_000 }, { compaction: { reserved: 5000 } }, 155_000],
  [{ context: 128_000, output: 32_000 }, {}, 116_000],
  [{ context: 400_000, input: 100_000, output: 8000 }, {}, 100_000],
  [{ context: 0, output: 0 }, {}, undefined],
])('%j with %j has an input limit of %s, only for a step that calls a tool', (own, config, input) => {
  const limit = { ...own };
  const { step } = conversation({}, limit, config);
  expect(step()).toBe(input);
  step({ tool: false });
  expect(limit).toEqual(own);
});

test('a turn is left to the CLI once compacting has not helped, or has happened as often as it may', () => {
  const { step, compact, prompt } = conversation({ perTurn: 2 }, { context: 1_000_000, output: 64_000 });
  compact();
  expect([step({ total: 160_000 }), step()]).toEqual([undefined, undefined]);
  prompt();
  compact();
  expect([step(), step()]).toEqual([undefined, 170_000]);
  compact();
  expect([step(), step()]).toEqual([undefined, undefined]);
});
