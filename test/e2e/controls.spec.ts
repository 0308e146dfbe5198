import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { applications } from '../support/applications';
import { button, expectScreen, importFile, recordPlan, region, select, tab } from './support/actions';
import { expect, test } from './support/fixtures';
import { checkScreen } from './support/screen-checks';

test('prices alone are examined like with like, with strata in place of an intersection', async ({
  page,
  home,
}) => {
  const rows = applications(1500, 1).map(({ race, product, fico, apr }) => [race, product, fico, apr].join());
  const file = join(home, 'prices.csv');
  await writeFile(file, ['race,product,fico,apr', ...rows].join('\n'));
  await importFile(page, file, 'Prices');
  await page.getByRole('radio', { name: /^Lending examination/ }).check();
  await select(page, 'Score column').selectOption('No score');
  await page.getByText('Prices and other amounts').click();
  await select(page, 'Add an amount').selectOption('apr');
  await expect(region(page, 'What this means')).toContainText('961 people have an amount in “apr”');
  await button(page, 'Continue to Groups').click();

  await select(page, 'Add an attribute').selectOption('product');
  await button(page, 'Add').click();
  await page.getByRole('checkbox', { name: 'race × product' }).check();
  await button(page, 'Compare within “product”').click();
  await page.getByRole('group', { name: 'Control by regression for' }).getByLabel('fico').check();
  await expect(region(page, 'What this means')).toContainText('within 3 strata of “product”');
  await expect(region(page, 'What this means')).toContainText('does not hold “product” equal');
  await checkScreen(page, 'like with like');
  await button(page, 'Continue to Plan').click();
  await expectScreen(page, 'Plan');
  await recordPlan(page);

  await expectScreen(page, 'Results');
  await expect(page.getByRole('tab')).toHaveText(['Findings', 'Prices', 'Method']);
  await tab(page, 'Prices').click();
  await expect(page.getByRole('row', { name: /^B Raw/ }).last()).toContainText('+0.30');
});
