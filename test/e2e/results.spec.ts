import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import {
  amend,
  answerCase,
  button,
  chooseFile,
  describeDefault,
  expectLabels,
  expectScreen,
  goToStep,
  importFile,
  makeIdentity,
  openSample,
  recordPlan,
  region,
  savedFile,
  select,
  tab,
} from './support/actions';
import { expect, test } from './support/fixtures';
import { checkCharts, checkScreen } from './support/screen-checks';
import { MARKUP_GROUP, writeLabelledLoans } from './support/synthetic-files';

const THRESHOLD = 0.5;
const number = (page: Page, name: string) => page.getByRole('spinbutton', { name, exact: true });

/** From the Import screen, taking every suggestion. */
async function goOnToResults(page: Page): Promise<void> {
  await button(page, 'Continue to Groups').click();
  await button(page, 'Continue to Plan').click();
  await button(page, 'Record the plan').click();
  await expectScreen(page, 'Results');
}

test('results open on the answer to the planned question', async ({ page }) => {
  await openSample(page, 'Recidivism');
  await goToStep(page, 'Plan');
  await select(page, 'I want to find out').selectOption('Where it is least accurate');
  await button(page, 'Record the plan').click();
  await button(page, 'Fill in 25 from the key').click();
  await expectLabels(page, 25);
  await goToStep(page, 'Results');
  await expect(
    region(page, 'How well the model predicts').getByRole('heading', { level: 3 }).first(),
  ).toHaveText(/least accurate/);
});

test('a risk tool is validated from import to a signed report, and every tab is accessible and fits', async ({
  page,
}) => {
  await openSample(page, 'Recidivism');
  await expect(region(page, 'What this means')).toContainText('the two models disagree about');
  await recordPlan(page);

  await test.step('with no labels, the decisions are already complete', async () => {
    await goToStep(page, 'Results');
    await expect(region(page, 'Summary')).toContainText('were rated higher risk');
    await expect(region(page, 'Planned rates, group by group')).toContainText('Not estimable');
    await tab(page, 'Decisions').click();
    await expect(page.getByRole('row', { name: /^Group B/ }).first()).toContainText(/\d\.\d\d/);
    await checkScreen(page, 'Decisions');
  });

  await goToStep(page, 'Label');
  await button(page, 'Fill in the rest of the budget').click();
  await button(page, 'See the results').click();
  await expect(tab(page, 'Decisions')).toHaveAttribute('aria-selected', 'true');

  const expected = {
    Findings: 'Group B',
    Errors: /False positive rateGroup B[^A]*Adverse gap, firm/,
    Scores: 'Medium',
    Outcomes: 'Failure to appear',
    Alternatives: 'accuracy changes by',
    Sensitivity: 'threshold',
    'Labels needed': 'labels',
  };
  for (const [name, text] of Object.entries(expected)) {
    await tab(page, name).click();
    await expect(page.getByRole('tabpanel').first()).toContainText(text);
    if (name !== 'Outcomes') await checkCharts(page);
    await checkScreen(page, name);
  }

  await test.step('a narrower interval is forecast to need more labels', async () => {
    await select(page, 'Goal').selectOption('A narrow enough interval');
    const labelsFor = async (width: number) => {
      await number(page, 'Width (points)').fill(String(width));
      const answer = page.getByText(new RegExp(`It should take about .* ${width} points`));
      return Number(/about ([\d,]+)/.exec(await answer.innerText())?.[1].replace(',', ''));
    };
    expect(await labelsFor(10)).toBeGreaterThan(await labelsFor(12));
  });

  await tab(page, 'Accuracy and cost').click();
  await expect(region(page, 'How well the model predicts')).toContainText('The model is right in');
  await checkScreen(page, 'Accuracy and cost');
  await tab(page, 'Method').click();
  await expect(region(page, 'How the figures were worked out')).toContainText('R-hat');
  await expect(region(page, 'Model-free intervals').getByRole('table')).toContainText('Group B');
  await checkScreen(page, 'Method');

  await tab(page, 'Findings').click();
  await test.step('a gap that needs labels has two intervals', async () => {
    const gaps = region(page, 'Gaps against the tolerance');
    await button(gaps, 'False negative rate').click();
    await expect(gaps).toContainText('thin line');
    await checkScreen(page, 'Two intervals');
    await button(gaps, 'Show table').click();
    await expect(gaps.getByRole('columnheader', { name: 'Model-free interval' })).toBeVisible();
  });
  await button(region(page, 'Planned rates, group by group'), 'False positive rate').click();
  await expect(select(page, 'Figure').locator('option:checked')).toHaveText('False positive rate');

  await tab(page, 'Method').click();
  await button(page, 'Change the estimator or prior').click();
  await expect(page.getByText('Statistical method and costs')).toBeFocused();
  await expect(select(page, 'Estimator for gaps')).toBeVisible();

  await test.step('sign, and set the report beside its project', async () => {
    await goToStep(page, 'Report');
    await makeIdentity(page, 'Test Auditor', 'four plain test words');
    await button(page, 'Sign and save report…').click();
    await chooseFile(page, 'Validation');
    await expect(region(page, 'Sign')).toContainText('Signed by Test Auditor');
    await button(page, 'Compare').click();
    await button(page, 'Choose the earlier audit…').click();
    await chooseFile(page, 'Validation.pdf');
    await expect(region(page, 'What changed')).toContainText('none changed clearly');
    await checkScreen(page, 'Compare');
  });
});

test('a labelled file gives its own counts, which export, and it can be replayed', async ({ page, home }) => {
  const { file, loans } = await writeLabelledLoans(home);
  await importFile(page, file, 'Loans');
  await describeDefault(page);
  const doubt = page.getByText('The outcomes in the file run against these choices');
  await page.getByRole('radio', { name: /^Low/ }).check();
  await expect(doubt).toBeVisible();
  await page.getByRole('radio', { name: /^High/ }).check();
  await expect(doubt).toBeHidden();
  await goOnToResults(page);
  const exported = async (within: Locator, format: string) => {
    await button(within, `Save as ${format}`).first().click();
    return savedFile(page, join(home, `export.${format.toLowerCase()}`));
  };

  await test.step('charts', async () => {
    const chart = page.getByRole('figure');
    const svg = (await exported(chart, 'SVG')).toString();
    const texts = await page.evaluate(
      (source) =>
        [...new DOMParser().parseFromString(source, 'image/svg+xml').querySelectorAll('text')].map(
          ({ textContent }) => textContent,
        ),
      svg,
    );
    expect(texts).toEqual(expect.arrayContaining(['Birch', MARKUP_GROUP]));
    const png = await exported(chart, 'PNG');
    expect(png.subarray(1, 4).toString()).toBe('PNG');
    expect(png.readUInt32BE(16)).toBe(3 * Number(/width="(\d+)"/.exec(svg)?.[1]));
  });

  await test.step('tables', async () => {
    await tab(page, 'Decisions').click();
    const birch = loans.filter(({ race }) => race === 'Birch');
    const counts = [birch.length, birch.filter(({ score }) => score < THRESHOLD).length];
    const ratios = region(page, 'In more detail');
    expect((await exported(ratios, 'CSV')).toString()).toContain(`Birch,${counts.join(',')},`);

    // The workbook is read back through the app's own preview.
    await exported(ratios, 'XLSX');
    await button(page, 'Close project').click();
    await button(page, 'New audit…').click();
    await chooseFile(page, join(home, 'export.xlsx'));
    await expect(page.getByRole('row', { name: `Birch ${counts.join(' ')} ` })).toBeVisible();
    await button(page, 'Start').click();
    await button(region(page, 'Projects'), /^Loans/).click();
  });

  await test.step('a long replay is cancelled, and a short one finishes', async () => {
    await goToStep(page, 'Replay');
    const [replay, found] = [
      button(region(page, 'What to replay'), 'Replay'),
      region(page, 'What the replay found'),
    ];
    await number(page, 'Runs').fill('100000');
    await replay.click();
    await button(found, 'Cancel').click();
    await expect(found).toContainText('Cancelled.');

    await number(page, 'Runs').fill('2');
    for (const name of ['100', '200', 'True positive rate', 'False positive rate']) {
      await page.getByRole('checkbox', { name, exact: true }).uncheck();
    }
    await page.getByRole('checkbox', { name: /^Model-free/ }).check();
    await replay.click();
    await expect(found).toContainText(`The outcomes of ${loans.length} cases were hidden`);
    await expect(found.getByRole('row', { name: /^Robust, chosen labels 40 / })).toBeVisible();
    await expect(found.getByRole('row', { name: /^Model-free, chosen labels 40 / })).toBeVisible();
    await checkCharts(page);
    await checkScreen(page, 'Replay');
  });
});

test('labelling says when every verdict is settled', async ({ page, home }) => {
  const isKnown = (score: number) => score < 0.93;
  const { file, loans } = await writeLabelledLoans(home, isKnown);
  await importFile(page, file, 'Loans');
  await describeDefault(page);
  await button(page, 'Continue to Groups').click();
  await button(page, 'Continue to Plan').click();
  await button(page, 'Record the plan').click();
  const live = region(page, 'What the labels show so far');
  await expect(live.getByRole('status').filter({ hasText: 'still open' })).toBeVisible();
  await expect(button(live, 'See the results')).toBeHidden();

  for (let left = loans.filter(({ score }) => !isKnown(score)).length; left > 0; left--) {
    await answerCase(page, () => 'y');
  }
  await expect(live.getByRole('status').filter({ hasText: 'Settled:' })).toBeVisible();
  await checkScreen(page, 'Settled');
  await button(live, 'See the results').click();
  await expectScreen(page, 'Results');
});

test('outcomes for the approved alone are noticed, and give bounds and no verdict', async ({
  page,
  home,
}) => {
  const { file } = await writeLabelledLoans(home, (score) => score < THRESHOLD);
  await importFile(page, file, 'Loans');
  await describeDefault(page);
  await expect(region(page, 'True outcomes')).toContainText('outcomes on one side of the decision only');
  await goOnToResults(page);
  await goToStep(page, 'Report');
  await expect(button(page, 'Check the columns'), 'the doubt stands beside Sign').toBeVisible();
  await goToStep(page, 'Results');
  await button(page, 'They can never be seen: record that').click();
  await amend(page, 'The refused have no loan');
  await expect(region(page, 'Summary')).toContainText('Outcomes cannot be seen');
  const birch = region(page, 'Planned rates, group by group').getByRole('row', { name: /^Birch/ });
  await expect(birch.getByRole('cell').nth(1)).toHaveText(/Between [\d.]+% and [\d.]+%\s+○ Not estimable/);

  await goToStep(page, 'Plan');
  await button(page, 'Plan those two').click();
  await button(page, 'Amend the plan').click();
  await amend(page, 'Only these can be estimated');
  await expect(birch.getByRole('cell')).toHaveCount(2);
  await expect(birch).not.toContainText('Not estimable');
});

test('the planner needs no project, and asks for more labels to see a smaller gap', async ({ page }) => {
  await button(page, /^Plan a label budget/).click();
  const answer = page.getByText('It should take about');
  const labels = async () => Number(/about ([\d,]+)/.exec(await answer.innerText())?.[1].replace(',', ''));
  const forWideGap = await labels();
  await page.getByRole('group', { name: 'The group' }).getByLabel('False positive rate').fill('25');
  await expect.poll(labels).toBeGreaterThan(2 * forWideGap);
});
