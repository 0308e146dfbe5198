import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

/** The smallest window that is supported, and the room that it leaves at 200% zoom. */
const SMALLEST = { width: 1024, height: 700 };
const ZOOMED = { width: 512, height: 350 };

async function accessibilityFaults(page: Page, theme: 'light' | 'dark'): Promise<string[]> {
  await page.emulateMedia({ colorScheme: theme, reducedMotion: 'reduce' });
  await expect(page.locator('html')).toHaveAttribute('data-theme', theme);
  // The page has no frames, which is all that the slower mode adds. Only colours differ between the themes.
  const axe = new AxeBuilder({ page }).setLegacyMode();
  const { violations } = await (theme === 'dark' ? axe.withRules('color-contrast') : axe).analyze();
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** Whatever sticks out of the window, its card or its button, unless it is in a box made for scrolling. */
function clippedElements(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const root = document.documentElement;
    const boxes = [...document.querySelectorAll('.card, button, dialog')].filter(
      (box) =>
        box.clientWidth > 0 &&
        (box.scrollWidth > box.clientWidth + 1 ||
          (box.matches('button') && box.scrollHeight > box.clientHeight + 1)),
    );
    const clipped = boxes.map((box) => `${box.tagName}: ${box.textContent.trim().slice(0, 60)}`);
    return root.scrollWidth > root.clientWidth ? ['The page scrolls sideways', ...clipped] : clipped;
  });
}

/** The screen as it stands has no serious accessibility fault in either theme, and clips nothing at either size. */
export async function checkScreen(page: Page, name: string): Promise<void> {
  for (const size of [ZOOMED, SMALLEST]) {
    await page.setViewportSize(size);
    // Charts take a moment to follow their box.
    await expect.poll(() => clippedElements(page), { message: `${name}, ${size.width} wide` }).toEqual([]);
  }
  for (const theme of ['dark', 'light'] as const) {
    expect.soft(await accessibilityFaults(page, theme), `${name}, ${theme}`).toEqual([]);
  }
}

/** Each chart on the screen is drawn, and turns into a table with rows and back. There must be at least one. */
export async function checkCharts(page: Page): Promise<void> {
  const figures = page.getByRole('figure');
  await expect(figures.first()).toBeVisible();
  for (const figure of await figures.all()) {
    const drawing = figure.locator('[role=img] svg');
    await expect(drawing.locator('path').first()).toBeAttached();
    await figure.getByRole('button', { name: 'Show table' }).press('Enter');
    await expect(figure.getByRole('rowheader').first()).toBeVisible();
    await page.keyboard.press('Enter');
    await expect(drawing).toBeVisible();
  }
}
