import { appendFile, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  amend,
  answerCase,
  button,
  chooseFile,
  expectLabels,
  expectScreen,
  goToStep,
  importFile,
  makeIdentity,
  openSample,
  readyCase,
  region,
  select,
  textbox,
} from './support/actions';
import { expect, test } from './support/fixtures';
import { MARKUP_GROUP, writeLoans } from './support/synthetic-files';

test('a whole audit, from a scored file to a verified signed report', async ({ page, home }) => {
  const { file, loans } = await writeLoans(home);
  const defaulted = (id: string) => loans.some((loan) => loan.id === id && loan.defaulted);
  const truthfully = (id: string) => (defaulted(id) ? 'y' : 'n');
  const labelled: string[] = [];

  await test.step('import, and hear the choices read back', async () => {
    await textbox(page, 'Your name').fill('Test Auditor');
    await importFile(page, file, 'Loans');
    await textbox(page, 'The model predicts that a person will…').fill('will default');
    await expect(button(page, 'Continue to Groups')).toBeDisabled();
    await page.getByRole('radio', { name: /^“Will not default”/ }).check();
    await page.getByRole('spinbutton', { name: 'Threshold' }).fill('0.45');
    const flagged = loans.filter(({ score }) => score !== null && score >= 0.45).length;
    await expect(region(page, 'What this means')).toContainText(
      `That is unfavourable, and applies to ${flagged} of 399 people.`,
    );
    await button(page, 'Continue to Groups').click();
  });

  await test.step('define the groups and the population', async () => {
    const race = region(page, 'race');
    await expect(race.getByRole('rowheader', { name: MARKUP_GROUP })).toBeVisible();
    await expect(
      race
        .getByRole('row', { name: /^Unknown/ })
        .getByRole('cell')
        .first(),
    ).toHaveText('4');
    await race.getByText('Rename or merge').click();
    await select(race, 'Count Alder as').fill('Reference');
    const bands = textbox(region(page, 'age'), 'Start a new band at');
    await bands.fill('40, 62');
    await button(page, 'Continue to Plan').click();
    await expect(bands, 'bands that cannot be read hold the form back').toBeFocused();
    await bands.fill('40; 62');
    await page.getByRole('checkbox', { name: 'race × age' }).check();
    await expect(race.getByRole('radio', { name: 'Compare the others with Reference' })).toBeChecked();
    await expect(region(page, 'age').getByRole('radio')).toHaveCount(3);

    await button(page, 'Add an exclusion').click();
    await select(page, 'Leave out rows where').selectOption('branch');
    await select(page, 'Value').fill('Test');
    await textbox(page, 'Reason').fill('Made-up applications');
    await expect(region(page, 'Who is counted')).toContainText('Made-up applications');
    await expect(region(page, 'Who is counted')).toContainText('379');
    await expect(region(page, 'Unusable rows')).toContainText('A-0006');
  });

  await test.step('unsaved edits are not lost, and results wait for the plan', async () => {
    await goToStep(page, 'Results');
    await button(page.getByRole('dialog', { name: 'Save your changes?' }), 'Save').click();
    await expectScreen(page, 'First, record the plan');
    await button(page, 'Go to Plan').click();
    await textbox(page, 'System').fill('Loan model 4');
    await page.getByRole('spinbutton', { name: 'Label budget' }).fill('10');
    await page.getByText('What a labeller sees').click();
    await page.getByRole('checkbox', { name: 'branch' }).check();
    await page.getByRole('checkbox', { name: 'score (score)' }).check();
    await expect(region(page, 'Labelling')).toContainText('“score” is no longer blind');
    await page.getByRole('checkbox', { name: 'score (score)' }).uncheck();
    await button(page, 'Record the plan').click();
  });

  await test.step('label blind, by keyboard', async () => {
    await readyCase(page);
    await expect(region(page, 'Case to label').getByRole('term')).toHaveText(['branch']);
    const mistaken = await answerCase(page, (id) => (defaulted(id) ? 'n' : 'y'));
    await readyCase(page);
    await page.keyboard.press('u');
    await expectLabels(page, 0);
    await expect(page.getByRole('heading', { name: mistaken })).toBeVisible();
    while (labelled.length < 5) labelled.push(await answerCase(page, truthfully));
    await answerCase(page, () => 'x');
    await expectLabels(page, 5);
  });

  await test.step('close half-way, reopen, and find every label', async () => {
    const waiting = await readyCase(page);
    await button(page, 'Close project').click();
    await button(region(page, 'Projects'), /^Loans/).click();
    await expectLabels(page, 5);
    expect(await readyCase(page)).toBe(waiting);

    await goToStep(page, 'Trail');
    await page.reload();
    await expectScreen(page, 'Trail');
    const standing = page.getByRole('row').filter({ has: button(page, /^Take back/) });
    await expect(standing).toHaveCount(6);
    for (const id of labelled) {
      await expect(standing.filter({ hasText: id })).toContainText(defaulted(id) ? 'positive' : 'negative');
      await expect(standing.filter({ hasText: id })).toContainText('Test Auditor');
    }
  });

  await test.step('amend the plan, and spend the budget', async () => {
    await goToStep(page, 'Plan');
    await page.getByRole('spinbutton', { name: 'Label budget' }).fill('8');
    await button(page, 'Amend the plan').click();
    await amend(page, 'The archive closes early');
    while (labelled.length < 8) labelled.push(await answerCase(page, truthfully));
    await button(page, 'See the results').click();
    await expect(page.getByRole('main')).toContainText('Birch');
  });

  await test.step('write, preview and sign', async () => {
    await goToStep(page, 'Report');
    await textbox(page, 'Conclusion').fill('Birch applicants were refused more often.');
    await page.getByRole('tab', { name: 'Preview' }).click();
    const pages = page.getByRole('region', { name: /^Page \d+$/ });
    await expect(pages.first()).toContainText('Birch applicants were refused more often.');
    const amendment = pages.filter({ hasText: 'The archive closes early' });
    // A page has no text until it has come into view.
    for (const each of await pages.all()) {
      await each.scrollIntoViewIfNeeded();
      await expect(each).not.toBeEmpty();
      if ((await amendment.count()) > 0) break;
    }
    await expect(amendment).toContainText('Amendments to the plan');
    await page.getByRole('tab', { name: 'Write and sign' }).click();
    await makeIdentity(page, 'Test Auditor', 'four plain test words');
    await button(page, 'Sign and save report…').click();
    await chooseFile(page, 'Opinion');
    await expect(region(page, 'Sign')).toContainText('Signed by Test Auditor');
    expect((await readFile(join(home, 'Opinion.pdf'))).subarray(0, 5).toString()).toBe('%PDF-');
  });

  await test.step('verify against the project, and catch another project or one more byte', async () => {
    const fingerprint = /(\w\w:){31}\w\w/.exec(await region(page, 'Sign').innerText())?.[0] ?? '';
    await button(page, 'Verify it').click();
    const given = textbox(page, 'Fingerprint that the signer gave you');
    await given.fill(fingerprint.replaceAll(':', ' ').toLowerCase());
    await expect(region(page, 'Signer')).toContainText('The fingerprints match.');
    await given.fill(fingerprint.replace(/.$/, (digit) => (digit === '0' ? '1' : '0')));
    await expect(region(page, 'Signer')).toContainText('The fingerprints differ');
    await button(page, 'Use the open project').click();
    await expect(region(page, 'Checks')).toContainText('Figures: passed');
    await expect(page.getByRole('main')).toContainText('The report passed every check');

    await button(page, 'Close project').click();
    await openSample(page, 'Lending');
    await button(page, 'Verify').click();
    await button(page, 'Use the open project').click();
    await button(page, 'Choose a report…').click();
    await chooseFile(page, 'Opinion.pdf');
    await expect(region(page, 'Checks')).toContainText('Signature: passed');
    await expect(region(page, 'Checks')).toContainText('Project: failed');

    await appendFile(join(home, 'Opinion.pdf'), '\n');
    await button(page, 'Close project').click();
    await button(page, /^Verify a report/).click();
    await button(page, 'Choose a report…').click();
    await chooseFile(page, 'Opinion.pdf');
    await expect(region(page, 'Checks')).toContainText('Whole file: failed');
    await expect(page.getByRole('alert')).toContainText('The report FAILED');
  });
});
