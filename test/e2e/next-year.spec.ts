import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  button,
  chooseFile,
  describeDefault,
  expectScreen,
  goToStep,
  importFile,
  region,
} from './support/actions';
import { expect, test } from './support/fixtures';
import { writeLabelledLoans } from './support/synthetic-files';

test('another file takes the settings of the open audit, once it has the same columns', async ({
  page,
  home,
}) => {
  const { file } = await writeLabelledLoans(home);
  const [header, ...rows] = (await readFile(file, 'utf8')).trim().split('\n');
  await writeFile(join(home, 'wrong.csv'), 'a,b\n1,2\n');
  await writeFile(join(home, 'right.csv'), [header, ...rows.slice(0, 100)].join('\n'));
  await importFile(page, file, 'Loans');
  await describeDefault(page);
  await button(page, 'Continue to Groups').click();
  await button(page, 'Continue to Plan').click();
  await expectScreen(page, 'Plan');
  await goToStep(page, 'Import');

  const create = async (choosing: string, name: string) => {
    await button(page, choosing).click();
    await chooseFile(page, name);
    await expect(region(page, 'Settings')).toContainText('those of Loans.evenhand');
    await button(page, 'Create project…').click();
    await chooseFile(page, 'Next');
  };
  await create('Use another file…', 'wrong.csv');
  await expect(page.getByRole('alert')).toContainText('wrong.csv has no column');
  await create('Choose another file…', 'right.csv');
  await expect(region(page, 'What this means')).toContainText(/“will default”.* of 100 people/);
});
