import { join } from 'node:path';
import {
  answerCase,
  button,
  chooseFile,
  expectLabels,
  expectScreen,
  readyCase,
  region,
  select,
  textbox,
} from './support/actions';
import { expect, test } from './support/fixtures';
import { nextTab, pressByKeyboard, tabTo, typeByKeyboard } from './support/keyboard';
import { checkCharts, checkScreen } from './support/screen-checks';
import { writeLoans } from './support/synthetic-files';

const PASSPHRASE = 'four plain test words';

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
    if (tool === 'Planner') await checkCharts(page);
    await checkScreen(page, tool);
  }

  await select(page, 'Theme').selectOption('Dark');
  await page.reload();
  await expectScreen(page, 'Glossary');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
});

test('every step of an audit works by keyboard alone, is accessible and fits', async ({ page, home }) => {
  const press = (name: string | RegExp) => pressByKeyboard(button(page, name));
  const unfold = (text: string) => pressByKeyboard(page.locator('summary', { hasText: text }).first());
  const answerChooser = async (name: string) => {
    await typeByKeyboard(textbox(page, 'File name or path'), name);
    await page.keyboard.press('Enter');
    await expect(page.getByRole('dialog')).toHaveCount(0);
  };

  await press(/^Recidivism sample/);
  await expect(region(page, 'What this means')).toContainText('unfavourable');
  await checkScreen(page, 'Import');

  await press('Continue to Groups');
  await unfold('Rename or merge');
  await press('Add an exclusion');
  await expect(region(page, 'Who is counted')).toBeVisible();
  await checkScreen(page, 'Groups');
  await press('Discard changes');

  await press('Continue to Plan');
  await unfold('What a labeller sees');
  await unfold('Statistical method and costs');
  await checkScreen(page, 'Plan');
  await press('Record the plan');

  await answerCase(page, () => 'n');
  await press('Fill in 25 from the key');
  // The first of them is the case that still lacked its second outcome.
  await expectLabels(page, 25);
  await readyCase(page);
  await unfold('How the labels were obtained');
  await expect(region(page, 'What the labels show so far')).toContainText('With 25 labels');
  await checkCharts(page);
  await checkScreen(page, 'Label');
  await page.keyboard.press('s');
  await expect(page.getByRole('dialog')).toBeVisible();
  await checkScreen(page, 'Skip');
  await page.keyboard.press('Escape');
  for (const name of ['In batches', 'Second reader', 'Question and columns']) {
    await nextTab(page.getByRole('tablist'), name);
    await checkScreen(page, name);
  }

  await press('Trail');
  await expect(page.getByRole('table')).toBeVisible();
  await checkScreen(page, 'Trail');

  await press('Results');
  await tabTo(button(page, 'Credible interval'));
  await expect(page.getByRole('tooltip')).toContainText('The range in which the true figure lies');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('tooltip')).toBeHidden();

  await press('Continue to Report');
  await nextTab(page.getByRole('tablist', { name: 'Report' }), 'Preview');
  await expect(page.getByRole('region', { name: 'Page 1', exact: true })).toContainText('The main limit');
  await checkScreen(page, 'Preview');
  await nextTab(page.getByRole('tablist'), 'Write and sign');
  await press('Make an identity…');
  await typeByKeyboard(page.getByLabel('New passphrase'), PASSPHRASE);
  await typeByKeyboard(page.getByLabel('Passphrase again'), PASSPHRASE);
  await checkScreen(page, 'Identity');
  await page.keyboard.press('Enter');
  await answerChooser('identity');
  await typeByKeyboard(page.getByLabel('Passphrase'), 'the wrong words');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText(/passphrase/i);
  await typeByKeyboard(page.getByLabel('Passphrase'), PASSPHRASE);
  await page.keyboard.press('Enter');
  await answerChooser('report');
  await expect(region(page, 'Sign')).toContainText(join(home, 'report.pdf'));
  await checkScreen(page, 'Report');

  await press('Verify it');
  await expect(region(page, 'Checks')).toContainText('Signature: passed');
  await checkScreen(page, 'Verification');
});
