import { defineConfig } from '@playwright/test';
import tests from '../../../playwright.config';

// Remakes docs/images: npm run build && npx playwright test -c test/e2e/screenshots
export default defineConfig(tests, {
  testDir: '.',
  testMatch: 'results.ts',
  outputDir: '../../../test-results',
  use: { viewport: { width: 1280, height: 1290 }, deviceScaleFactor: 1, reducedMotion: 'reduce' },
});
