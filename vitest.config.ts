import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/{unit,statistical,hosts}/**/*.test.ts'],
    // Vitest would leave one core idle, which on two cores doubles the wait.
    maxWorkers: '100%',
    // Generous, because no test measures time and a loaded machine must not fail one.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
