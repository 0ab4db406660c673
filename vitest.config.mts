import { defineConfig } from 'vitest/config';

/** Tests that start real processes, which a loaded machine may hold up for a long time. */
const withProcesses = (name: string, include = [`test/${name}/**/*.test.ts`], env = {}) => ({
  test: {
    name,
    include,
    env,
    globalSetup: 'test/setup/clis.ts',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000, interval: 50 } },
  },
});

const everyCli = {
  test: {
    ...withProcesses('every-cli', ['test/other-agents/**/*.test.ts', 'test/agents/shared/conformance.test.ts']).test,
    globalSetup: ['test/setup/clis.ts', 'test/setup/other-clis.ts'],
  },
};

export default defineConfig({
  test: {
    // Most of a test is spent waiting for a CLI.
    maxWorkers: 3,
    projects: [
      { test: { name: 'unit', include: ['test/unit/**/*.test.ts'], testTimeout: 60_000 } },
      ...['engine', 'cli', 'agents'].map((name) => withProcesses(name)),
      // Only `npm run test:agents` runs this, which installs several gigabytes of other CLIs.
      ...(process.env.npm_lifecycle_event === 'test:agents' ? [everyCli] : []),
      // Those run under tmux, the default. These run again on direct PTYs.
      withProcesses('pty', ['test/engine/{agents,terminal}.test.ts', 'test/agents/shared/*.test.ts'], {
        TEST_BACKEND: 'pty',
      }),
    ],
  },
});
