import { defineConfig } from 'vitest/config';

/** Tests that start real processes, which a loaded machine may hold up for a long time. */
const withProcesses = (name: string) => ({
  test: {
    name,
    include: [`test/${name}/**/*.test.ts`],
    globalSetup: 'test/setup/clis.ts',
    testTimeout: 180_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000, interval: 50 } },
  },
});

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      { test: { name: 'unit', include: ['test/unit/**/*.test.ts'], testTimeout: 60_000 } },
      ...['engine', 'cli', 'agents'].map(withProcesses),
    ],
  },
});
