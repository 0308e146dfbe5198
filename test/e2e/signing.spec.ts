import { execFileSync } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { builtPath } from '../support/built';
import { button, chooseFile, goToStep, makeIdentity, region, textbox } from './support/actions';
import { expect, test } from './support/fixtures';
import { checkScreen } from './support/screen-checks';

test('a public copy is signed, opened, countersigned and checked against dropped files', async ({
  page,
  home,
}) => {
  const rows = Array.from(
    { length: 120 },
    (_, row) => `${Number(row % 5 < 2 + (row % 2))},${row % 2 ? 'North' : 'South'}`,
  );
  await writeFile(join(home, 'cases.csv'), ['approved,region', ...rows].join('\n'));
  const flags = ['--decision', 'approved', '--favourable', 'positive', '--group', 'region'];
  execFileSync(
    process.execPath,
    [builtPath('main/cli.js'), 'init', 'cases.evenhand', 'cases.csv', ...flags],
    { cwd: home, stdio: 'pipe' },
  );
  await button(page, /^Open a project/).click();
  await chooseFile(page, 'cases.evenhand');
  await goToStep(page, 'Report');
  await makeIdentity(page, 'Auditor', 'four plain test words');
  await page.getByRole('radio', { name: /^Public copy/ }).check();
  await button(page, 'Sign and save report…').click();
  await chooseFile(page, 'Public');
  await expect(region(page, 'Sign')).toContainText('Signed by Auditor, a public copy');

  // A real tab would ask for an icon, whose refusal the fixture takes for an error.
  await page.evaluate(() => {
    window.open = (address) => (void fetch(String(address)), null);
  });
  const opening = page.waitForResponse(/api\/report/);
  await button(page, 'Open it').click();
  expect((await opening).headers()['content-type']).toBe('application/pdf');

  await button(page, 'Verify it').click();
  await button(page, 'Add my signature').click();
  await button(page, 'Make an identity…').click();
  await textbox(page, 'Name of the signer').fill('Supervisor');
  for (const label of ['New passphrase', 'Passphrase again'])
    await page.getByLabel(label).fill('other test words');
  await button(page, 'Save identity…').click();
  await chooseFile(page, 'supervisor');
  await button(page, 'Countersign and save…').click();
  await chooseFile(page, 'Approved');
  const second = region(page, 'Countersigner');
  await expect(second).toContainText('Supervisor');
  const fingerprint = /(\w\w:){31}\w\w/.exec(await second.innerText())?.[0];
  await textbox(second, 'Fingerprint that the signer gave you').fill(`sha256 Fingerprint=${fingerprint}`);
  await expect(second).toContainText('The fingerprints match.');

  const files = await Promise.all(
    ['cases.csv', 'cases.evenhand'].map(async (name) => ({
      name,
      base64: await readFile(join(home, name), 'base64'),
    })),
  );
  const dataTransfer = await page.evaluateHandle((dropped) => {
    const transfer = new DataTransfer();
    for (const { name, base64 } of dropped)
      transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
    return transfer;
  }, files);
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
  await expect(region(page, 'Checks')).toContainText(/Pages: passed.*Data file: passed.*Figures: passed/s);
  await checkScreen(page, 'Verify');
});
