import {
  button,
  expectLabels,
  expectScreen,
  goToStep,
  importFile,
  openSample,
  readyCase,
  recordPlan,
  region,
  select,
  tab,
} from './support/actions';
import { expect, test } from './support/fixtures';
import { checkCharts, checkScreen } from './support/screen-checks';
import { writeTiers } from './support/synthetic-files';

test('a model with many classes is mapped, costed, labelled by typing and assessed', async ({
  page,
  home,
}) => {
  const { file, truths } = await writeTiers(home);
  await importFile(page, file, 'Tiers');
  await expect(page.getByRole('radio', { name: /^A classifier with several classes/ })).toBeChecked();
  await expect(region(page, 'What this means')).toContainText('12 classes over 240 cases');
  await checkScreen(page, 'Import, classes');
  await button(page, 'Continue to Groups').click();
  await button(page, 'Continue to Plan').click();

  await select(page, 'I want to find out').selectOption('Where its mistakes cost the most');
  await page.getByRole('spinbutton', { name: 'How many to find' }).fill('2');
  await button(page, 'Edit costs…').click();
  await page
    .getByRole('spinbutton', { name: 'Cost of predicting Tier 1 when the truth is Tier 2', exact: true })
    .fill('25');
  await checkScreen(page, 'Costs');
  await button(page, 'Save costs').click();
  await expect(page.getByText('Your own costs are in use.')).toBeVisible();
  await button(page, 'Record the plan').click();
  await expect(page.getByRole('main')).toContainText(
    'For which 2 predicted classes do the model’s mistakes cost the most?',
  );

  for (let count = 1; count <= 4; count++) {
    const id = await readyCase(page);
    const truth = truths.get(id) ?? '';
    await expect(select(page, 'True class')).toBeFocused();
    await page.keyboard.type(truth.toLowerCase());
    if (count === 4) await checkScreen(page, 'Label, by typing');
    await page.keyboard.press('Enter');
    await expect(region(page, 'Case to label')).toContainText(`Saved case ${id}: ${truth} `);
    await expectLabels(page, count);
  }

  await goToStep(page, 'Results');
  await expectScreen(page, 'Results');
  await expect(region(page, 'How well the model predicts')).toContainText(/Tier \d+/);
  await checkScreen(page, 'Overview');
  for (const name of ['Accuracy', 'Calibration error', 'Confusion', 'Cost', 'Compare two']) {
    await tab(page, name).click();
    await checkCharts(page);
    await checkScreen(page, name);
  }
  await goToStep(page, 'Replay');
  await expect(page.getByRole('main')).toContainText('this project lacks 236 of 240 outcomes');
});

test('strategies are replayed on a sample with classes', async ({ page }) => {
  await openSample(page, 'Credit grades');
  await recordPlan(page);
  await goToStep(page, 'Replay');
  await select(page, 'I want to find out').selectOption('Where it is least accurate');
  await page.getByRole('spinbutton', { name: 'Runs' }).fill('5');
  await button(region(page, 'What to replay'), 'Replay').click();
  const strategies = region(page, 'What the replay found').getByRole('table').getByRole('rowheader');
  await expect(strategies).toHaveText(['Evenhand’s default', 'Thompson sampling', 'Random']);
  await checkCharts(page);
});
