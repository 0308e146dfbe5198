import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Random } from '../../src-main/stats/random';
import {
  button,
  describeDefault,
  expectScreen,
  importFile,
  recordPlan,
  region,
  select,
  tab,
  textbox,
} from './support/actions';
import { expect, test } from './support/fixtures';

test('tiers are named, mended and read back, and the scores are compared at equal score', async ({
  page,
  home,
}) => {
  const random = new Random(1);
  const rows = Array.from({ length: 3000 }, (_, row) => {
    const [race, score] = [row % 3 ? 'A' : 'B', 1 + random.integer(10)];
    return [race, score, Number(random.uniform() < score / (race === 'A' ? 11 : 18))].join();
  });
  const file = join(home, 'synthetic.csv');
  await writeFile(file, ['race,score,outcome', ...rows].join('\n'));
  await importFile(page, file, 'Tiers');
  await page.getByRole('radio', { name: /^Risk-tool validation/ }).check();
  await describeDefault(page);
  await select(page, 'Score column').selectOption('score');
  await page.getByText('Tiers, such as').click();
  const enter = async (label: string, text: string): Promise<void> => {
    await textbox(page, label).fill(text);
    await page.keyboard.press('Tab');
  };
  await enter('Tiers start at', '9; 6');
  await expect(page.getByRole('main')).toContainText('The tiers are out of order');
  await enter('Tiers start at', '6; 9');
  await enter('Names of the tiers', 'Low; Medium; High');
  await expect(region(page, 'What this means')).toContainText('6 or more (“Medium” or “High”)');
  await button(page, 'Continue to Groups').click();
  await button(page, 'Continue to Plan').click();
  await expectScreen(page, 'Plan');
  await expect(page.getByRole('checkbox', { name: /^Risk at equal score/ })).toBeChecked();
  await recordPlan(page);

  await tab(page, 'Scores').click();
  await expect(page.getByRole('table', { name: /^Risk at equal score by race/ })).toContainText(
    'Adverse gap, firm',
  );
  await expect(page.getByRole('figure', { name: /ROC curves by race/ })).toBeVisible();
});
