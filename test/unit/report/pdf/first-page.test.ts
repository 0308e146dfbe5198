import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import type { Evidence } from '../../../../shared/report';
import type { SettingsInput } from '../../../../shared/settings';
import { readMarkup, type Passage } from '../../../../src-main/report/content/markup';
import { reportContent } from '../../../../src-main/report/content/sections';
import { renderPdf } from '../../../../src-main/report/pdf/render-pdf';
import { evidenceOf, loanRows, loanSettings, type People } from '../../../support/evidence';
import { canRun, run } from '../../../support/programs';
import { hasSharedData, readSharedCsv } from '../../../support/shared-data';

const folder = mkdtempSync(join(tmpdir(), 'evenhand-first-page-'));
afterAll(() => rmSync(folder, { recursive: true }));

function textOf(passages: readonly Passage[]): string {
  return passages
    .flatMap((each) =>
      each.type === 'list'
        ? each.items.map((item) => textOf(item.passages))
        : each.spans.map(({ text }) => text),
    )
    .join('');
}

describe('the auditor’s markup', () => {
  it('has headings, lists and emphasis', () => {
    const said = (text: string) => ({ type: 'paragraph', spans: [{ text }] });
    expect(readMarkup('# Law\n**Not** *yet*\n\n3. a\n   - b')).toEqual([
      { type: 'heading', spans: [{ text: 'Law' }] },
      {
        type: 'paragraph',
        spans: [{ text: 'Not', bold: true }, { text: ' ' }, { text: 'yet', slanted: true }],
      },
      {
        type: 'list',
        items: [
          {
            marker: '3.',
            passages: [said('a'), { type: 'list', items: [{ marker: '•', passages: [said('b')] }] }],
          },
        ],
      },
    ]);
  });

  it.each([
    '[a](https://example.org) ![b](c.png) <https://example.org>',
    '<script>alert(1)</script> R&amp;D',
    '[a]: https://example.org',
    'age_at_entry * 2 < 5',
    '*a '.repeat(5000).trim(),
    '> '.repeat(5000).trim(),
  ])('leaves anything else as it was typed (%#)', (text) => expect(textOf(readMarkup(text))).toBe(text));

  it('loses no letter', () => {
    const unit = fc.constantFrom(
      'a',
      'b',
      ' ',
      '\n',
      '\n\n',
      '- ',
      '# ',
      '*',
      '**',
      '`',
      '> ',
      '<',
      '[a]',
      ': ',
      '(',
      ')',
    );
    const letters = (text: string) => text.replace(/[^ab]/g, '');
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 30, size: 'max' }), (text) => {
        expect(letters(textOf(readMarkup(text)))).toBe(letters(text));
      }),
      { seed: 6, numRuns: 1000 },
    );
  });
});

async function drawn(names: string[], narrative: SettingsInput['narrative']) {
  const people = names.flatMap((name, index): People[] => [
    [name, 0.2, 20, index === 0 ? 150 : 50],
    [name, 0.8, 60, index === 0 ? 10 : 110],
  ]);
  return printed(await evidenceOf(loanRows(people), loanSettings(names[0], { narrative })));
}

async function printed(evidence: Evidence) {
  const { pdf, notes } = await renderPdf(reportContent(evidence, null), evidence, () => undefined);
  const file = join(folder, 'report.pdf');
  writeFileSync(file, pdf);
  const pages = run('pdftotext', ['-layout', file, '-']).split('\f');
  return { pages, notes, source: Buffer.from(pdf).toString('latin1'), fonts: run('pdffonts', [file]) };
}

describe.skipIf(!canRun('pdftotext'))('page 1', () => {
  it('holds all that a decision needs, however long the conclusion, and the body can stand alone', async () => {
    const points = Array.from({ length: 70 }, (_, index) => `Point ${index}.`);
    const { pages, source, fonts } = await drawn(['A', 'B', 'C', 'D', 'E', 'F'], {
      title: 'Our title',
      summary: points.map((point) => `- ${point}`).join('\n'),
      recommendations: 'Read [this](https://example.org) **now**.',
      independence: 'Nobody paid us.',
      paper: 'Letter',
      appendices: 'none',
    });
    expect(pages[0]).toMatch(
      /Our title[^]*Point 0[^]*Continued overleaf[^]*Chart 1[^]*How many[^]*On the other side[^]*The main limit[^]*Read \[this\]\(https:\/\/example.org\) now\./,
    );
    expect(pages.join().match(/Point \d+\./g)).toEqual(points);
    expect(pages.join()).toContain('Nobody paid us.');
    expect(pages.join()).not.toContain('Appendix');
    expect(source).not.toMatch(/\/URI|\/JavaScript|\/Subtype \/Image/);
    expect(fonts).not.toContain('Noto');

    const count = (pattern: RegExp) => source.match(pattern)?.length;
    expect(count(/\/Scope \/Column/g)).toBe(count(/\/S \/TH\b/g) ?? 0);
    expect(count(/\/Type \/OBJR/g)).toBe(count(/\/Subtype \/Link/g) ?? 0);
  });

  it('prints Chinese, Japanese, Korean, Thai and Devanagari names as text, in its chart too', async () => {
    const names = ['北京臺灣', 'さいたま', '서울', 'ภูเก็ต', 'दिल्ली'];
    const { pages, notes } = await drawn(names, { appendices: 'none' });
    expect(notes).toEqual([]);
    const [findings, chart] = pages[0].replace(/\s/g, '').split('Chart1');
    for (const name of names) expect(findings).toContain(name);
    for (const name of [names[0], ...names.slice(2)]) expect(chart.split('Eachline')[0]).toContain(name);
  });
});

it.skipIf(!hasSharedData || !canRun('pdftotext'))(
  'tells of COMPAS by race, sex and both in eight pages or fewer',
  async () => {
    const evidence = await evidenceOf(readSharedCsv('data/fairness/compas-deciles.csv'), {
      mapping: {
        kind: 'binary',
        auditKind: 'risk',
        score: { column: 'decile_score', scale: 'points', threshold: 5 },
        outcome: { column: 'two_year_recid' },
        favourable: 'negative',
        event: 'reoffend',
      },
      attributes: [
        { name: 'race', column: 'race', reference: 'Caucasian' },
        { name: 'sex', column: 'sex', reference: 'Male' },
      ],
      intersections: [['race', 'sex']],
      plan: { primaryFigures: ['favourableRate', 'fpr', 'fnr', 'auc', 'riskAtEqualScore'] },
      narrative: { appendices: 'none' },
    });
    const { pages } = await printed(evidence);
    expect(pages.filter(Boolean).length).toBeLessThanOrEqual(8);
    // ProPublica's false positive rates, and the predictive values with which the vendor answered.
    expect(pages[0].replace(/\s+/g, ' ')).toMatch(/44\.8% against 23\.5%.*On the other side.*63\.0%.*59\.1%/);
    expect(pages[0]).not.toContain('×');
  },
);
