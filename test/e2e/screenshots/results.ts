import { join } from 'node:path';
import { button, openSample, recordPlan, region } from '../support/actions';
import { expect, test } from '../support/fixtures';

const IMAGE = join(import.meta.dirname, '../../../docs/images/results.png');

test('the results of the synthetic recidivism sample', async ({ page }) => {
  await openSample(page, 'Recidivism');
  await recordPlan(page);
  await button(page, 'Fill in the rest of the budget').click();
  await button(page, 'See the results').click();
  await button(region(page, 'Gaps against the tolerance'), 'False positive rate').click();
  await expect(page.getByRole('figure')).toContainText('False positive rate by');
  await page.evaluate(() => scrollTo(0, 0));
  await page.screenshot({ path: IMAGE });
});
