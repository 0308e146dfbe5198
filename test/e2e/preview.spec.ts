import { goToStep, openSample, recordPlan, region, tab, textbox } from './support/actions';
import { expect, test } from './support/fixtures';

test('the preview draws the report’s own pages, which open with the summary of the Findings tab', async ({
  page,
}) => {
  await openSample(page, 'Recidivism');
  await recordPlan(page);
  await goToStep(page, 'Results');
  const leading = await region(page, 'Summary').getByRole('listitem').first().locator('p').innerText();

  await goToStep(page, 'Report');
  await textbox(page, 'Conclusion').fill('It is **not** fit for use.');
  await tab(page, 'Preview').click();
  const first = page.getByRole('region', { name: 'Page 1', exact: true });
  await expect(first).toContainText('It is not fit for use.');
  await expect(first).toContainText(leading);
  const inked = await first.locator('canvas').evaluate((canvas: HTMLCanvasElement) => {
    const pixels = canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
    return pixels.filter((value) => value < 128).length / pixels.length;
  });
  expect(inked).toBeGreaterThan(0.005);
  expect(inked).toBeLessThan(0.2);
});
