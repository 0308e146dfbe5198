import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { FILED_REGISTER } from '../support/hmda-register';
import { button, chooseFile, expectScreen, region, select } from './support/actions';
import { expect, test } from './support/fixtures';

test('a filed register is mapped by ticks, by a remedy, and in one click', async ({ page, home }) => {
  const file = join(home, 'register\u202E.txt');
  await writeFile(file, FILED_REGISTER);
  await button(page, 'New audit…').click();
  await chooseFile(page, file);
  await expect(page.getByRole('main')).toContainText('9 rows and 110 columns');
  expect(await page.getByRole('heading', { name: /^register/ }).textContent()).toBe('register.txt');
  await button(page, 'Create project…').click();
  await chooseFile(page, 'Register');
  await expectScreen(page, 'Import');

  const readBack = region(page, 'What this means');
  const tick = (value: string, name: string) =>
    page
      .getByRole('radiogroup', { name: value, exact: true })
      .getByRole('radio', { name, exact: true })
      .check();
  await page.getByRole('radio', { name: /^“Will have the outcome”/ }).check();
  await select(page, 'Score column').selectOption('applicant_credit_score');
  await button(readBack, 'Treat them as missing').click();
  await expect(readBack).toContainText('No score (4 rows)');
  await select(page, 'Score column').selectOption('No score');
  await select(page, 'Decision column').selectOption('action_taken');
  await tick('2', 'Yes');
  await tick('3', 'No');
  await tick('4', 'Unknown');
  await expect(readBack).toContainText('applies to 3 of 8 people');

  await button(page, 'Use the HMDA mapping').click();
  await expect(readBack).toContainText('4 of 7');
});
