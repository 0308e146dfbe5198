import {
  answerCase,
  button,
  chooseFile,
  expectLabels,
  expectScreen,
  goToStep,
  makeIdentity,
  openSample,
  readyCase,
  region,
  select,
  textbox,
} from './support/actions';
import { expect, test } from './support/fixtures';
import { checkScreen } from './support/screen-checks';
import { writeLoans } from './support/synthetic-files';

test('the screens that need no project are accessible and fit', async ({ page, home }) => {
  const { file } = await writeLoans(home);
  await expect(button(page, 'New audit…')).toBeVisible();
  await checkScreen(page, 'Start');
  await button(page, 'New audit…').press('Enter');
  await expect(textbox(page, 'File name or path')).toBeFocused();
  await expect(button(page, 'loans.csv')).toBeVisible();
  await checkScreen(page, 'File chooser');
  await page.keyboard.press('Escape');
  await expect(button(page, 'New audit…')).toBeFocused();

  await page.keyboard.press('Enter');
  await chooseFile(page, file);
  await expect(page.getByRole('table')).toBeVisible();
  await checkScreen(page, 'New audit');

  for (const tool of ['Verify', 'Planner', 'Glossary']) {
    await button(page, tool).click();
    await expect(button(page, tool)).toHaveAttribute('aria-current', 'page');
    await checkScreen(page, tool);
  }

  await select(page, 'Theme').selectOption('Dark');
  await page.reload();
  await expectScreen(page, 'Glossary');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
});

test('every step of an audit is accessible and fits', async ({ page }) => {
  await openSample(page, 'Lending');
  await expect(region(page, 'What this means')).toContainText('unfavourable');
  await checkScreen(page, 'Import');

  await button(page, 'Continue to Groups').click();
  await button(page, 'Add an exclusion').click();
  await page.getByText('Rename or merge').first().click();
  await expect(region(page, 'Who is counted')).toBeVisible();
  await checkScreen(page, 'Groups');
  await button(page, 'Discard changes').click();

  await button(page, 'Continue to Plan').click();
  await page.getByText('What a labeller sees').click();
  await page.getByText('Statistical method and costs').click();
  await checkScreen(page, 'Plan');

  await button(page, 'Record the plan').click();
  await button(page, 'Fill in 25 from the key').click();
  await expectLabels(page, 25);
  await answerCase(page, () => 'n');
  await readyCase(page);
  await page.getByText('How the labels were obtained').click();
  await checkScreen(page, 'Label');
  await page.keyboard.press('s');
  await checkScreen(page, 'Skip');
  await page.keyboard.press('Escape');
  for (const tab of ['In batches', 'Question and columns']) {
    await page.getByRole('tab', { name: tab }).click();
    await checkScreen(page, tab);
  }

  await goToStep(page, 'Results');
  await expect(page.getByRole('main')).toContainText('Group B');
  await checkScreen(page, 'Results');
  await goToStep(page, 'Replay');
  await checkScreen(page, 'Replay');
  await goToStep(page, 'Trail');
  await expect(page.getByRole('table')).toBeVisible();
  await checkScreen(page, 'Trail');

  await goToStep(page, 'Report');
  await page.getByRole('tab', { name: 'Preview' }).click();
  await expect(page.getByRole('article')).toBeVisible();
  await checkScreen(page, 'Preview');
  await page.getByRole('tab', { name: 'Write and sign' }).click();
  await makeIdentity(page, 'Test Auditor', 'four plain test words');
  await page.getByLabel('Passphrase').fill('the wrong words');
  await button(page, 'Sign and save report…').click();
  await expect(page.getByRole('alert')).toContainText(/passphrase/i);
  await page.getByLabel('Passphrase').fill('four plain test words');
  await button(page, 'Sign and save report…').click();
  await chooseFile(page, 'report');
  await expect(button(page, 'Verify it')).toBeVisible();
  await checkScreen(page, 'Report');

  await button(page, 'Verify it').click();
  await expect(region(page, 'Checks')).toContainText('Signature: passed');
  await checkScreen(page, 'Verification');
});
