import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { expect, type Locator, type Page } from '@playwright/test';

export const button = (within: Page | Locator, name: string | RegExp): Locator =>
  within.getByRole('button', { name, exact: true });
export const select = (within: Page | Locator, name: string): Locator =>
  within.getByRole('combobox', { name, exact: true });
export const textbox = (within: Page | Locator, name: string): Locator =>
  within.getByRole('textbox', { name, exact: true });
export const region = (page: Page, name: string): Locator => page.getByRole('region', { name, exact: true });

export const tab = (page: Page, name: string): Locator => page.getByRole('tab', { name, exact: true });

export async function expectScreen(page: Page, title: string | RegExp): Promise<void> {
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(title);
}

export async function goToStep(page: Page, name: string): Promise<void> {
  await button(page.getByRole('navigation', { name: 'Audit' }), name).click();
}

/** Answers the page's file chooser, with a path or a name in the folder that it shows. */
export async function chooseFile(page: Page, name: string): Promise<void> {
  const field = textbox(page, 'File name or path');
  await field.fill(name);
  await field.press('Enter');
  await expect(field).toBeHidden();
}

/** Answers the file chooser with a new file's path, and reads what the app then writes there. */
export async function savedFile(page: Page, path: string): Promise<Buffer> {
  await chooseFile(page, path);
  await expect.poll(() => existsSync(path), { message: `${path} is saved` }).toBe(true);
  return readFile(path);
}

/** From the start screen to the mapping of the columns. */
export async function importFile(page: Page, file: string, projectName: string): Promise<void> {
  await button(page, 'New audit…').click();
  await chooseFile(page, file);
  await button(page, 'Create project…').click();
  await chooseFile(page, projectName);
  await expectScreen(page, 'Import');
}

/** On the Import screen, for a model that predicts default. */
export async function describeDefault(page: Page): Promise<void> {
  await textbox(page, 'The model predicts that a person will…').fill('default');
  await page.getByRole('radio', { name: /^“Will not default”/ }).check();
}

export async function openSample(
  page: Page,
  name: 'Lending' | 'Recidivism' | 'Credit grades',
): Promise<void> {
  await button(page, new RegExp(`^${name} sample`)).click();
  await expectScreen(page, 'Import');
}

export async function recordPlan(page: Page): Promise<void> {
  await goToStep(page, 'Plan');
  await button(page, 'Record the plan').click();
  await expectScreen(page, /^(Label|Results)$/);
}

export async function amend(page: Page, reason: string): Promise<void> {
  await textbox(page, 'Reason for the change').fill(reason);
  await button(page, 'Record amendment').click();
}

/** The identifier of the case on screen, once an answer to it would be taken. */
export async function readyCase(page: Page): Promise<string> {
  const card = region(page, 'Case to label');
  await expect(button(card, 'File not found')).toBeEnabled();
  return (await card.getByRole('heading').innerText()).replace(/^Case\s+/, '');
}

/** Answers the case on screen by key, and returns its identifier once that is saved. */
export async function answerCase(page: Page, keyFor: (id: string) => string): Promise<string> {
  const id = await readyCase(page);
  await page.keyboard.press(keyFor(id));
  await expect(region(page, 'Case to label')).toContainText(`Saved case ${id}:`);
  return id;
}

export async function expectLabels(page: Page, count: number): Promise<void> {
  await expect(region(page, 'Progress')).toContainText(new RegExp(`^\\s*${count} of \\d+ planned`));
}

export async function makeIdentity(page: Page, name: string, passphrase: string): Promise<void> {
  await button(page, 'Make an identity…').click();
  await textbox(page, 'Name of the signer').fill(name);
  await page.getByLabel('New passphrase').fill(passphrase);
  await page.getByLabel('Passphrase again').fill(passphrase);
  await button(page, 'Save identity…').click();
  await chooseFile(page, 'identity');
  await expect(page.getByRole('dialog')).toHaveCount(0);
}
