import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { button, chooseFile, expectScreen, select, textbox } from './support/actions';
import { expect, test } from './support/fixtures';
import { writeLoans } from './support/synthetic-files';

test('a dropped file is previewed, and a read option changes how', async ({ page }) => {
  await expect(button(page, 'New audit…')).toBeVisible();
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['id;sex;score\n1;F;0,25\n2;M;0,75\n'], 'dropped.csv'));
    return transfer;
  });
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
  await expect(page.getByRole('columnheader')).toHaveText(['id', 'sex', 'score']);
  await select(page, 'Separator').selectOption('Tab');
  await expect(page.getByRole('columnheader')).toHaveText(['id;sex;score']);
});

test('a file that is no project is explained, and is replaced only on a second word', async ({
  page,
  home,
}) => {
  const existing = join(home, 'Notes.evenhand');
  await writeFile(existing, 'Not a project');
  await button(page, 'Open a project…').click();
  await button(page, 'Notes.evenhand').click();
  await expect(page.getByRole('alert')).toContainText('Notes.evenhand');

  await button(page, 'New audit…').click();
  await chooseFile(page, (await writeLoans(home)).file);
  await button(page, 'Create project…').click();
  await textbox(page, 'File name or path').fill('Notes');
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog')).toContainText('A file of this name is already there.');
  await page.keyboard.press('Enter');
  await textbox(page, 'File name or path').press('Enter');
  await expect(button(page, 'Replace')).toBeVisible();
  expect(await readFile(existing, 'utf8')).toBe('Not a project');
  await button(page, 'Replace').click();
  await expectScreen(page, 'Import');
});

test('what is no report fails verification, with the reason', async ({ page, home }) => {
  await writeFile(join(home, 'letter.pdf'), 'Dear auditor');
  await button(page, 'Verify').click();
  await button(page, 'Choose a report…').click();
  await button(page, 'letter.pdf').click();
  await expect(page.getByRole('alert')).toBeVisible();
  await expect(page.getByRole('main')).toContainText(/not a PDF/);
  await expect(page.getByRole('main')).not.toContainText('passed');
});
