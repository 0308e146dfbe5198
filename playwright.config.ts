import { defineConfig } from '@playwright/test';
import { findSystemChromium } from './build/chromium.js';

export default defineConfig({
  testDir: 'test/e2e',
  testMatch: '**/*.spec.ts',
  // Each test has a server and a folder of its own. It mostly waits on one process at a time, so two fill two cores.
  fullyParallel: true,
  workers: 2,
  // Generous, because no test measures time and a loaded machine must not fail one.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    viewport: { width: 1280, height: 800 },
    actionTimeout: 60_000,
    screenshot: 'only-on-failure',
    launchOptions: {
      // Where this is undefined, Playwright uses the browser that it downloaded.
      executablePath: findSystemChromium(),
      args: [
        '--disable-background-networking',
        '--disable-component-update',
        '--disable-gpu',
        '--disable-quic',
        '--disable-sync',
        '--no-first-run',
      ],
    },
  },
});
