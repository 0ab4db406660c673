import { describe } from 'vitest';
import { startClaude } from '../support/claude';
import { addClaudeImage, addSshMachine } from '../support/machines';
import { hasPodman } from '../support/podman';
import { hasSsh } from '../support/ssh-server';
import { conformance } from './conformance';

describe.runIf(hasSsh)('with sshd', () => {
  const add = (engine) => addSshMachine(engine).then(() => 'far');
  conformance('claude', startClaude, { on: { name: 'over SSH', add } });
});

describe.runIf(hasPodman)('with Podman', () => {
  conformance('claude', startClaude, { on: { name: 'in a container', add: addClaudeImage } });
});
