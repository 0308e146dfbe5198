import { copyFile, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import {
  amend,
  answerCase,
  button,
  chooseFile,
  expectLabels,
  expectScreen,
  goToStep,
  openSample,
  readyCase,
  recordPlan,
  region,
  textbox,
} from './support/actions';
import { expect, test } from './support/fixtures';
import { checkScreen } from './support/screen-checks';

async function openFirstRelease(page: Page, home: string): Promise<void> {
  const project = join(home, 'old.evenhand');
  await copyFile(join(import.meta.dirname, '../fixtures/stored/format-1/loans.evenhand'), project);
  await button(page, 'Open a project…').click();
  await chooseFile(page, project);
  await expectScreen(page, /^(Label|Results)$/);
}

test('a project of edition 1 is offered edition 2, and moves by an amendment', async ({ page, home }) => {
  await openFirstRelease(page, home);
  await goToStep(page, 'Results');
  await expect(region(page, 'Summary')).toBeVisible();
  await checkScreen(page, 'Results of edition 1');
  await button(page, 'See what it changes').click();
  await expect(page.getByRole('main')).toContainText('Computed by edition 1');
  await expect(page.getByRole('main')).toContainText('reports already signed keep verifying');
  await checkScreen(page, 'Edition offer');
  await button(page, 'Move to edition 2…').click();
  await amend(page, 'To use the current methods');
  await expect(page.getByRole('list', { name: 'Amendments' })).toContainText('Edition: from 1 to 2');
  await expect(page.getByRole('main')).toContainText('Computed by edition 2');
  await expect(button(page, 'Move to edition 2…')).toHaveCount(0);
});

test('rewording the event asks what the labels mean, and lists the answer', async ({ page }) => {
  await openSample(page, 'Lending');
  await recordPlan(page);
  await goToStep(page, 'Label');
  await answerCase(page, () => 'y');
  await goToStep(page, 'Import');
  await textbox(page, 'The model predicts that a person will…').fill('repay');
  await button(page, 'Amend the plan').click();
  await amend(page, 'The bank speaks of repayment');
  const dialog = page.getByRole('dialog', { name: 'What do the labels mean now?' });
  await expect(button(dialog, 'Record the answer')).toBeDisabled();
  await checkScreen(page, 'Meaning');
  await dialog.getByRole('radio', { name: /^The opposite/ }).check();
  await button(dialog, 'Record the answer').click();
  await expectScreen(page, 'Groups');
  await goToStep(page, 'Plan');
  await expect(page.getByRole('list', { name: 'Amendments' })).toContainText('turned into their opposites');
});

test('after an undo that failed, the next takes back the same label', async ({ page }) => {
  await openSample(page, 'Lending');
  await recordPlan(page);
  await goToStep(page, 'Label');
  await answerCase(page, () => 'y');
  const second = await answerCase(page, () => 'n');
  await readyCase(page);
  const error = { code: 'project-busy', message: 'Another program is holding it.', details: {} };
  await page.route('**/api/call', (route) =>
    route.request().postData()?.includes('labels.undo')
      ? route.fulfill({ json: { ok: false, error } })
      : route.continue(),
  );
  await page.keyboard.press('u');
  await expect(page.getByRole('alert')).toContainText(error.message);
  await page.unroute('**/api/call');
  await page.keyboard.press('u');
  await expect(region(page, 'Case to label')).toContainText(`Took back case ${second}:`);
  await expectLabels(page, 1);
});

test('a backup copied over the open project is read again, and altered rows are told of', async ({
  page,
  home,
}) => {
  await openSample(page, 'Lending');
  await recordPlan(page);
  await goToStep(page, 'Label');
  await readyCase(page);
  const files = await readdir(home, { recursive: true });
  const project = join(
    home,
    files.find((name) => name.endsWith('.evenhand')),
  );
  const backup = await readFile(project);
  const first = await answerCase(page, () => 'y');
  await readyCase(page);
  await writeFile(project, backup);
  await page.evaluate(() => dispatchEvent(new Event('focus')));
  await expect(page.getByText('was replaced, and has been read again')).toBeVisible();
  expect(await answerCase(page, () => 'n')).toBe(first);
  await readyCase(page);

  await writeFile(
    project,
    backup.toString('latin1').replaceAll('"Group A","Group B"', '"Group B","Group A"'),
    'latin1',
  );
  await button(page, 'Trail').click();
  await expect(page.getByRole('alert')).toContainText('data was altered after it was imported');
  await expect(page.getByRole('main')).not.toContainText('Every seal is intact');
});
