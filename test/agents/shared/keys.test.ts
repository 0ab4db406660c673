import { describe, expect, test } from 'vitest';
import { NEWLINE_KEY } from '../../../renderer/terminal/keys';
import { eventually } from '../../support/test-engine';
import { clis, promptsTo, withAgent } from './clis';

describe.each(clis)('$kind', ({ start }) => {
  test('what Shift+Enter sends is one new line, and sends no message (T4)', async () => {
    const { model, agent } = await withAgent(start);
    await agent.keys('first');
    await agent.shows('first');
    await agent.keys(NEWLINE_KEY);
    await agent.keys('second');
    await agent.shows(/first\n\s*second/);
    // End is a key that no paste holds, so the CLI cannot take the Enter for part of one.
    await agent.keys('\x1b[F\r');
    await eventually(() => expect(promptsTo(model)).toEqual(['first\nsecond']));
  });
});
