import { join } from 'node:path';
import {
  amend,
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
  // Two cases are open now, but no list is out.
  await page.reload();
  expect(await readyCase(page)).toBe(first);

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
  await button(region(other, 'Projects'), /^Synthetic lending/).click();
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
  // A browser reads only a copy of a dropped file, so checking it again would find the old fault.
  const dataTransfer = await page.evaluateHandle(() => {
    const dropped = new DataTransfer();
    dropped.items.add(new File(['id,outcome\nZ-0,yes\n'], 'dropped.csv'));
    return dropped;
  });
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
  await button(page, 'Choose the mended file…').click();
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

test('two outcomes are answered in turn, and a second reader is overruled', async ({ page }) => {
  const card = region(page, 'Case to label');
  await goToStep(page, 'Import');
  await page.getByText('Follow-up and further outcomes').click();
  await button(page, 'Add an outcome').click();
  await textbox(page, 'Name of the outcome').fill('Late');
  await textbox(page, 'It means that a person will…').fill('pay late');
  await expect(page.getByRole('main')).toContainText('The outcome “Late” has no column');
  await button(page, 'Amend the plan').click();
  await amend(page, 'A second question');
  await expect(button(page, 'Discard changes')).toBeHidden();
  await goToStep(page, 'Label');

  const first = await answerCase(page, () => 'y');
  await expect(button(card, 'Did pay late')).toBeEnabled();
  // The keys still work with the focus left in a drop-down list.
  await select(page, 'Figure').focus();
  await page.keyboard.press('p');
  await expect(card).toContainText(`Saved case ${first}: Pending`);
  await expect(card.getByRole('heading')).not.toContainText(first);

  await tab(page, 'Second reader').click();
  await button(page, 'Draw the cases').click();
  await textbox(page, 'The second reader’s name').fill('Other Reader');
  await button(page, 'Read them here').click();
  await expect(card).not.toContainText('Saved case');
  expect(await answerCase(page, () => 'n')).toBe(first);
  await button(page, 'See the agreement').click();
  await button(page, `Rule on case ${first}…`).click();
  await page.getByRole('radio', { name: /^Did default/ }).check();
  await textbox(page, 'Reason').fill('The record is plain');
  await button(page, 'Record the ruling').click();
  await expect(region(page, 'Agreement')).toContainText(
    /agreed with 0 of 1 .* The one disagreement has been adjudicated/,
  );
});
