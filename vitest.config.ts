import { defineConfig } from 'vitest/config';

/** These replace a module, which works only in a process that has not loaded it and will not need it again. */
const MOCKING = [
  'test/hosts/electron-shell.test.ts',
  'test/statistical/coverage.test.ts',
  'test/unit/engines/estimators/posterior.test.ts',
  'test/unit/hosts/electron-decisions.test.ts',
];

export default defineConfig({
  test: {
    // Vitest would leave one core idle, which on two cores doubles the wait.
    maxWorkers: '100%',
    // Generous, because no test measures time and a loaded machine must not fail one.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    restoreMocks: true,
    unstubEnvs: true,
    projects: [
      { extends: true, test: { name: 'mocking', include: MOCKING } },
      {
        extends: true,
        test: {
          name: 'plain',
          include: ['test/{unit,statistical,hosts}/**/*.test.ts'],
          exclude: MOCKING,
          // Loading and compiling the product afresh for each file would take longer than most files' tests.
          isolate: false,
        },
      },
    ],
  },
});
