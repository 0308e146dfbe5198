import { join } from 'node:path';
import {
  answerCase,
  button,
  chooseFile,
  expectLabels,
  recordPlan,
  goToStep,
  openSample,
  readyCase,
  region,
  savedFile,
  select,
  tab,
  textbox,
} from './support/actions';
import { expect, test } from './support/fixtures';
import { writeAnswers } from './support/synthetic-files';

test.beforeEach(async ({ page }) => {
  // The click that leaves this field, and so saves it, must open the sample too.
  await textbox(page, 'Your name').fill('Test Auditor');
  await openSample(page, 'Lending');
  await recordPlan(page);
  await goToStep(page, 'Label');
});

test('a held key, a double click and a typed note each give one answer', async ({ page }) => {
  await readyCase(page);
  await page.keyboard.down('y');
  await expectLabels(page, 1);
  const second = await readyCase(page);
  for (let repeat = 0; repeat < 5; repeat++) await page.keyboard.down('y');
  await page.keyboard.up('y');
  expect(await readyCase(page)).toBe(second);

  await button(page, 'Did not default').dblclick();
  await expectLabels(page, 2);

  const third = await readyCase(page);
  await page.keyboard.press('s');
  await textbox(page, 'Note (optional)').pressSequentially('runny ink');
  await page.keyboard.press('Enter');
  await expect(region(page, 'Case to label')).toContainText(`Saved case ${third}: Skipped`);
  await expectLabels(page, 2);
});

test('a hasty key and an undo each say what they did, and the trail finds the case', async ({ page }) => {
  const card = region(page, 'Case to label');
  await readyCase(page);
  await page.keyboard.press('u');
  await expect(card).toContainText('There is nothing to undo');

  const first = await readyCase(page);
  await page.keyboard.type('yn');
  await expect(card).toContainText(`Saved case ${first}: Did default`);
  await expect(card).toContainText('was not recorded');
  await readyCase(page);
  await page.keyboard.press('u');
  await expect(card).toContainText(`Took back case ${first}: Did default`);

  await goToStep(page, 'Trail');
  await textbox(page, 'Find a case').fill(first);
  await expect(page.getByRole('row')).toHaveText([
    /Entry/,
    /Took back/,
    /labelled/,
    /Test Auditor\s*Asked for/,
  ]);
  await textbox(page, 'Find a case').fill(first.slice(0, -1));
  await expect(page.getByRole('main')).toContainText('No entry is about a case with that identifier.');
});

test('a second window follows the first, and each undoes only its own label', async ({
  page,
  context,
  appUrl,
}) => {
  const mine = await answerCase(page, () => 'y');
  const other = await context.newPage();
  await other.goto(appUrl);
  await button(region(other, 'Recent projects'), /^Synthetic lending/).click();
  const theirs = await answerCase(other, () => 'n');
  await expectLabels(page, 2);
  await expect(page.getByRole('heading', { name: theirs })).toBeHidden();

  await button(page, 'Undo').click();
  await expectLabels(other, 1);
  await expect(other.getByRole('heading', { name: mine })).toBeVisible();
});

test('a batch goes out blind and comes back whole or not at all', async ({ page, home }) => {
  const exportList = async (name: string) => {
    await button(page, 'Export request list…').click();
    const text = (await savedFile(page, join(home, name))).toString();
    return text
      .trim()
      .split(/\r?\n/)
      .map((line) => line.split(','));
  };
  await page.getByRole('tab', { name: 'In batches' }).click();
  await page.getByRole('spinbutton', { name: 'Cases to ask for' }).fill('6');
  await select(page, 'Format').selectOption('CSV');
  const [header, ...requests] = await exportList('requests.csv');
  expect(header).toEqual(['id', 'product', 'amount', 'servicing_record', 'what to write', 'outcome']);
  expect(requests).toHaveLength(6);
  expect((await exportList('again.csv')).slice(1)).toEqual(requests);

  // Days later, the project opens where the answers are awaited.
  await page.reload();
  await expect(tab(page, 'In batches')).toHaveAttribute('aria-selected', 'true');

  const answers = ['yes', 'no', 'no', 'no', 'not found', ''].map((outcome, index): [string, string] => [
    requests[index][0],
    outcome,
  ]);
  await button(page, 'Choose returned file…').click();
  await chooseFile(page, await writeAnswers(home, 'returned.csv', [...answers, ['Z-1', 'yes']]));
  await expect(page.getByRole('row', { name: /Z-1/ })).toContainText('No case in the project');
  await expect(button(page, /^Record/)).toBeHidden();
  await expectLabels(page, 0);

  await writeAnswers(home, 'returned.csv', answers);
  await button(page, 'Check again').click();
  await button(page, 'Record 5 answers').click();
  await expectLabels(page, 4);
  await page.getByRole('tab', { name: 'One at a time' }).click();
  expect(await readyCase(page)).toBe(requests[5][0]);

  await goToStep(page, 'Trail');
  await button(page.getByRole('row', { name: /returned\.csv/ }), /^Take back/).click();
  await button(page.getByRole('dialog'), 'Take back').click();
  await goToStep(page, 'Label');
  await expectLabels(page, 0);
});
