import { join } from 'node:path';
import { canRun, run } from '../support/programs';
import { expect, test } from './support/fixtures';
import {
  button,
  chooseFile,
  expectScreen,
  goToStep,
  makeIdentity,
  openSample,
  region,
  select,
  tab,
  textbox,
} from './support/actions';

test('the synthetic lender goes from import to a signed report that names its disparity first', async ({
  page,
  home,
}) => {
  test.skip(!canRun('pdftotext'), 'pdftotext reads the report');
  await textbox(page, 'Your name').fill('Test Examiner');
  await openSample(page, 'Lending');
  await button(page, 'Continue to Groups').click();

  await test.step('the proxy is set up afresh, and read back', async () => {
    await button(page, 'Remove Race').click();
    await page.getByText('Add groups from probabilities').click();
    const columns = page.getByRole('group', { name: /^Columns with the chance of each group/ });
    for (const name of ['pr_a', 'pr_b', 'pr_c']) await columns.getByRole('checkbox', { name }).check();
    await button(page, 'Add the proxy').click();
    await expect(region(page, 'What this means')).toContainText('expected numbers');
    await page.getByText('Name the proxy’s groups').click();
    for (const group of 'ABC')
      await textbox(page, `pr_${group.toLowerCase()} is the chance of`).fill(`Group ${group}`);
    await select(page, 'Known group, where the file has one').selectOption('surveyed_race');
    await page.getByRole('radio', { name: /^A random sample/ }).check();
    await expect(region(page, 'What this means')).toContainText('taken as a random sample');
  });
  await button(page, 'Continue to Plan').click();
  await button(page, 'Record the plan').click();
  await expectScreen(page, 'Results');
  await tab(page, 'Approvals').click();
  await button(page, /^Race/).click();
  await expect(page.getByRole('columnheader', { name: 'Calibrated (used)' })).toBeVisible();

  await goToStep(page, 'Report');
  await makeIdentity(page, 'Test Examiner', 'four plain test words');
  await button(page, 'Sign and save report…').click();
  await chooseFile(page, 'Examination');
  await expect(region(page, 'Sign')).toContainText('Signed by Test Examiner');
  const firstPage = run('pdftotext', ['-l', '1', '-raw', join(home, 'Examination.pdf'), '-']).replace(
    /\s+/g,
    ' ',
  );
  const [raw, adjusted] = [
    /denied ([\d.]+) times as often as those/,
    /held equal, applicants in “Group B” were denied ([\d.]+) times/,
  ].map((pattern) => Number(pattern.exec(firstPage)?.[1]));
  expect(firstPage).toMatch(/Findings \S* ?Adverse gap, firm Denial ratio, by Race Applicants in “Group B”/);
  expect(adjusted).toBeGreaterThan(1.25);
  expect(raw).toBeGreaterThan(adjusted + 0.5);
  await button(page, 'Verify it').click();
  await button(page, 'Use the open project').click();
  await expect(page.getByRole('main')).toContainText('The report passed every check');
});
