import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  answerCase,
  button,
  describeDefault,
  expectScreen,
  goToStep,
  importFile,
  select,
  textbox,
} from './support/actions';
import { expect, test } from './support/fixtures';
import { writeLoans } from './support/synthetic-files';

test('choices, edits and labels survive a day’s use, and a project is renamed and deleted', async ({
  page,
  context,
  appUrl,
  home,
}) => {
  const number = (name: string) => page.getByRole('spinbutton', { name, exact: true });
  await importFile(page, (await writeLoans(home)).file, 'daily');
  await describeDefault(page);
  await button(page, 'Continue to Groups').click();

  await test.step('new bands keep the reference, and an intersection is read back', async () => {
    const reference = page.getByRole('radio', { name: 'Compare the others with 62 and over' });
    await reference.check();
    await textbox(page, 'Start a new band at').fill('30; 62');
    await page.keyboard.press('Tab');
    await expect(page.getByRole('rowheader', { name: 'Under 30' }).first()).toBeVisible();
    await expect(reference).toBeChecked();
    await page.getByRole('checkbox', { name: 'race × age' }).check();
    await expect(page.getByText(/^By race × age/)).toContainText('Alder × 62 and over');
    await button(page, 'Continue to Plan').click();
  });

  await test.step('Back returns to the last screen', async () => {
    await expectScreen(page, 'Plan');
    await page.goBack();
    await expectScreen(page, 'Groups');
    await page.goForward();
    await expectScreen(page, 'Plan');
  });

  await test.step('odd settings are queried, and edits outlast a save in another tab', async () => {
    await number('Tolerance, in points').fill('0.05');
    await expect(page.getByText('Did you mean 5 points?')).toBeVisible();
    await number('Label budget').fill('5000');
    await expect(page.getByText('The budget is more than')).toBeVisible();
    const other = await context.newPage();
    await other.goto(appUrl);
    await button(other, /^daily/).click();
    await textbox(other, 'System').fill('Scorecard');
    await button(other, 'Record the plan').click();
    await expect(page.getByText('changed in another window')).toBeVisible();
    await other.close();
    await expect(number('Label budget')).toHaveValue('5000');
    await button(page, 'Discard changes').click();
    await expect(textbox(page, 'System')).toHaveValue('Scorecard');
  });

  await test.step('a label is corrected from the trail', async () => {
    await goToStep(page, 'Label');
    const id = await answerCase(page, () => 'y');
    await button(page, 'Trail').click();
    await textbox(page, 'Find a case').fill(id.toLowerCase());
    await button(page, /^Correct entry/).click();
    await select(page, 'The right answer').selectOption('Did not default');
    await textbox(page, 'Reason').fill('Misread');
    await button(page, 'Record the correction').click();
    await expect(page.getByRole('row', { name: /did default/ })).toContainText('No longer stands');
    await expect(page.getByRole('row', { name: /did not default/ })).toContainText('Misread');
  });

  await test.step('the planner drops its answer beside an invalid field', async () => {
    await button(page, 'Planner').click();
    await expect(page.getByText('It should take about')).toBeVisible();
    await number('Level (%)').fill('500');
    await expect(page.getByText('It should take about')).toBeHidden();
  });

  await button(page, 'Close project').click();
  await button(page, 'Manage daily').click();
  await textbox(page, 'Name').fill('kept');
  await button(page, 'Rename').click();
  await button(page, 'Manage kept').click();
  expect(existsSync(join(home, 'kept.evenhand'))).toBe(true);
  await button(page, 'Delete…').click();
  await expect(button(page, 'Delete for good')).toBeDisabled();
  await textbox(page, 'Type its name to confirm').fill('kept');
  await button(page, 'Delete for good').click();
  await expect(page.getByText('None yet.')).toBeVisible();
  expect(existsSync(join(home, 'kept.evenhand'))).toBe(false);
});
