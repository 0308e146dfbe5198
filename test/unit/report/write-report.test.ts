import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { EVIDENCE_FILE, type Evidence } from '../../../shared/report';
import { createIdentity, unlockIdentity } from '../../../src-main/report/signing/identity';
import { writeReport, type WrittenReport } from '../../../src-main/report/write-report';
import { evidenceOf, loanRows, loanSettings, type People } from '../../support/evidence';
import { canRun, run } from '../../support/programs';

const NAMES = [
  'Łódź ≥ 62',
  '=1+1',
  '<b>x</b>',
  '(a) \\ {b|c}',
  'Ханты-Мансийский автономный округ — Югра',
  '北京',
  'ሰላ',
  'محافظة الإسكندرية',
  'Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch',
  ...Array.from({ length: 31 }, (_, index) => `Comunidad Autónoma de Castilla y León, demarcación ${index}`),
];

const folder = mkdtempSync(join(tmpdir(), 'evenhand-report-'));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name: string, { pdf }: WrittenReport): string {
  writeFileSync(join(folder, name), pdf);
  return join(folder, name);
}

function pagesOf(file: string): string[] {
  return run('pdftotext', ['-layout', file, '-'])
    .split('\f')
    .slice(0, -1)
    .map((page) => page.replace(/ +/g, ' '));
}

/** Words that stray into a side margin, or print over another.  */
function misplacedWords(file: string, pageWidth: number): string[] {
  const WORD = /xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.*?)</g;
  return run('pdftotext', ['-bbox', file, '-'])
    .split('<page ')
    .flatMap((page, number) => {
      const words = [...page.matchAll(WORD)].map(([, ...parts]) => {
        const [left, top, right, bottom] = parts.map(Number);
        return { left, right, middle: (top + bottom) / 2, text: parts[4] };
      });
      return words
        .filter(
          (word) =>
            word.left < 54 ||
            word.right > pageWidth - 54 ||
            words.some(
              (other) =>
                other !== word &&
                Math.abs(other.middle - word.middle) < 5 &&
                Math.min(other.right, word.right) - Math.max(other.left, word.left) > 1,
            ),
        )
        .map(({ text }) => `page ${number}: ${text}`);
    });
}

describe.skipIf(!canRun('pdftotext'))('a signed report of forty groups', () => {
  let evidence: Evidence;
  let report: WrittenReport;
  let file: string;
  let pages: string[];

  beforeAll(async () => {
    const people = NAMES.flatMap((name, index): People[] =>
      name === '=1+1'
        ? [[name, 0.2, 0, 30]]
        : [
            [name, 0.2, 4, index < 8 ? 16 : 90],
            [name, 0.8, 30, index === 0 ? 2 : 25],
          ],
    );
    const narrative = {
      organisation: 'Bureau <d’audit>',
      summary: 'First.\n\n' + 'x'.repeat(400),
      response: 'We disagree.',
    };
    evidence = await evidenceOf(loanRows(people), loanSettings(NAMES[0], { narrative }));
    const passphrase = 'four plain words';
    const { pkcs12 } = await createIdentity(
      { name: 'Test signer', organisation: '', passphrase },
      new Date(),
    );
    report = await writeReport(evidence, await unlockIdentity(pkcs12, passphrase, new Date()));
    file = saved('signed.pdf', report);
    pages = pagesOf(file);
  });

  it('satisfies pdfsig, and prints the signer’s fingerprint', () => {
    expect(run('pdfsig', [file])).toMatch(/Total document signed[^]*Signature is Valid/);
    expect(pages.join().replace(/\s/g, '')).toContain(report.signer?.fingerprint);
    expect(pages.join()).not.toContain('DRAFT');
  });

  it('embeds its evidence, prints the hashes, and holds no case', () => {
    run('pdfdetach', ['-savefile', EVIDENCE_FILE, file], folder);
    const embedded = readFileSync(join(folder, EVIDENCE_FILE), 'utf8');
    expect(JSON.parse(embedded)).toEqual(JSON.parse(JSON.stringify(evidence)));
    for (const hash of [evidence.source.sha256, evidence.head.hash]) expect(pages.join()).toContain(hash);
    expect(pages.join() + embedded).not.toMatch(/CASE-|PRIVATE-/);
  });

  it('numbers every page, and lists each section at its page', () => {
    expect(pages).toHaveLength(report.pages);
    pages.forEach((page, index) => expect(page).toContain(`Page ${index + 1} of ${pages.length}`));
    const contents = [...pages[1].matchAll(/^ ?((?:\d+|Appendix \w)\. (.+)) (\d+)$/gm)];
    expect(contents.map(([, , title]) => title)).toEqual([
      'What was audited',
      'Who gets the favourable prediction?',
      'How often is the model wrong, and for whom?',
      'Limits',
      'The auditee’s response',
      'Signature',
      'The plan',
      'Data and exclusions',
      'Decisions in detail',
      'Errors in detail',
      'Scores in detail',
      'Calibration curves',
      'The model as a classifier (exploratory)',
      'How the labels were obtained',
      'What would change the findings',
      'Method and diagnostics',
      'Verification',
      'Terms used',
    ]);
    for (const [, heading, , page] of contents) expect(pages[Number(page) - 1]).toContain(`${heading}\n`);
  });

  it('is tagged and all vectors, and heads each part of a broken table', () => {
    expect(run('pdfinfo', [file])).toMatch(/Tagged: +yes[^]*\(A4\)/);
    expect(run('pdfimages', ['-list', file]).trim().split('\n')).toHaveLength(2);
    expect(pages.join()).toMatch(/, continued\. Impact ratios by group\n[^]{0,200}Group Cases Favourable/);
  });

  it('keeps users’ text as text, and spells out what the fonts lack', () => {
    const text = pages.join();
    for (const name of NAMES.slice(0, 4)) expect(text).toContain(name);
    expect(pages[0]).toContain('Bureau <d’audit>');
    expect(text.match(/x{20,}/g)?.join('')).toHaveLength(400);
    expect(text).toContain('[U+1230 U+120B]');
    expect(pages[0]).toContain('Unicode code points');
    expect(report.notes).toHaveLength(2);
  });

  it('prints an undefined rate as undefined', () => {
    expect(pages.join()).toContain('=1+1 undefined 11.8% undefined – Not estimable');
  });

  it('keeps every word inside the margins and clear of the others', () => {
    expect(misplacedWords(file, 595.28)).toEqual([]);
  });
});

it.skipIf(!canRun('pdftotext'))('marks every page of a draft, here on Letter paper', async () => {
  const rows = loanRows([
    ['North', 0.2, 0, 0, 60],
    ['South', 0.8, 0, 0, 40],
  ]);
  const evidence = await evidenceOf(rows, loanSettings('North', { narrative: { paper: 'Letter' } }));
  const file = saved('draft.pdf', await writeReport({ ...evidence, synthetic: true }, null));
  expect(run('pdfinfo', [file])).toContain('(letter)');
  for (const page of pagesOf(file)) expect(page).toContain('SYNTHETIC DATA · DRAFT, NOT SIGNED');
  expect(readFileSync(file).includes('/ByteRange')).toBe(false);
});
