import {
  button,
  expectLabels,
  expectScreen,
  goToStep,
  importFile,
  readyCase,
  region,
  select,
} from './support/actions';
import { expect, test } from './support/fixtures';
import { checkScreen } from './support/screen-checks';
import { writeTiers } from './support/synthetic-files';

test('a model with many classes is mapped, costed, labelled by typing and assessed', async ({
  page,
  home,
}) => {
  const { file, truths } = await writeTiers(home);
  await importFile(page, file, 'Tiers');
  await expect(page.getByRole('radio', { name: /One of several classes/ })).toBeChecked();
  await expect(region(page, 'What this means')).toContainText('12 classes over 240 cases');
  await checkScreen(page, 'Import, classes');
  await button(page, 'Continue to Groups').click();
  await button(page, 'Continue to Plan').click();

  await select(page, 'I want to find out').selectOption('Where its mistakes cost the most');
  await page.getByRole('spinbutton', { name: 'How many to find' }).fill('2');
  await page.getByText('Statistical method and costs').click();
  await button(page, 'Edit costs…').click();
  await page
    .getByRole('spinbutton', { name: 'Cost of predicting Tier 1 when the truth is Tier 2', exact: true })
    .fill('25');
  await checkScreen(page, 'Costs');
  await button(page, 'Save costs').click();
  await expect(page.getByText('Your own costs are in use.')).toBeVisible();
  await button(page, 'Record the plan').click();
  await expect(page.getByRole('main')).toContainText('Which 2 predicted classes are the most costly?');

  for (let count = 1; count <= 4; count++) {
    const id = await readyCase(page);
    const truth = truths.get(id) ?? '';
    await expect(select(page, 'True class')).toBeFocused();
    await page.keyboard.type(truth.toLowerCase());
    if (count === 4) await checkScreen(page, 'Label, by typing');
    await page.keyboard.press('Enter');
    await expect(region(page, 'Case to label')).toContainText(`Saved ${id}: ${truth} `);
    await expectLabels(page, count);
  }

  await goToStep(page, 'Results');
  await expectScreen(page, 'Results');
  await expect(page.getByRole('main')).toContainText(/Tier \d+/);
});
