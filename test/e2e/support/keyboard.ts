import { expect, type Locator } from '@playwright/test';

const MOST_TAB_STOPS = 120;

/** Moves the focus to a control with the Tab key alone, backwards if that is where the control lies. */
export async function tabTo(control: Locator): Promise<void> {
  await expect(control).toBeEnabled();
  for (let stops = 0; stops < MOST_TAB_STOPS; stops++) {
    const key = await control.evaluate((element) => {
      const focused = document.activeElement ?? document.body;
      if (focused === element) return null;
      const isBehind = focused.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_PRECEDING;
      return isBehind ? 'Shift+Tab' : 'Tab';
    });
    if (key === null) return;
    await control.page().keyboard.press(key);
  }
  throw new Error(`The Tab key does not reach ${control}`);
}

export async function pressByKeyboard(control: Locator): Promise<void> {
  await tabTo(control);
  await control.page().keyboard.press('Enter');
}

export async function typeByKeyboard(field: Locator, text: string): Promise<void> {
  await tabTo(field);
  await field.page().keyboard.press('ControlOrMeta+a');
  await field.page().keyboard.insertText(text);
}

/** Opens the next tab of a row, as the arrow keys do. */
export async function nextTab(row: Locator, name: string): Promise<void> {
  const chosen = row.getByRole('tab', { selected: true });
  await tabTo(chosen);
  await row.page().keyboard.press('ArrowRight');
  await expect(chosen).toHaveText(name);
}
