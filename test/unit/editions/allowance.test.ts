import { beforeAll, describe, expect, it, vi } from 'vitest';
import { asFormat1 } from '../../../src-main/editions/edition-1/format-1';
import { checkFigures } from '../../../src-main/workbench/evidence/check-figures';
import { recompute } from '../../../src-main/workbench/evidence/gather-evidence';
import { altered, pathsIn } from '../../support/alterations';
import { EDITION_AUDITS, editionRows } from '../../support/edition-audits';
import { evidenceFrom, withProject } from '../../support/evidence';

/** Rounds a tenth of all logarithms the other way, as Chromium does against Node. */
function onAnotherMachine<T>(compute: () => T): T {
  const { log } = Math;
  Math.log = (x) => (Math.floor(x * 1e9) % 10 === 0 ? log(x) * (1 + Number.EPSILON) : log(x));
  try {
    return compute();
  } finally {
    Math.log = log;
  }
}

/** A report of format 1 from another machine, and the check that this one makes of any attachment. */
function reportOf(name: string) {
  return withProject(editionRows(), { ...EDITION_AUDITS[name], edition: 1 }, [], (contents) => {
    const evidence = onAnotherMachine(() => evidenceFrom(contents));
    const recomputed = recompute(contents, vi.fn());
    return {
      honest: JSON.parse(JSON.stringify(asFormat1(evidence, []))),
      figures: recomputed.figures,
      check: (stated, figures = recomputed.figures) =>
        checkFigures(stated, { ...recomputed, figures }, contents.history),
    };
  });
}

it.each(['extreme scores', 'score and decisions', 'classes, all known'])(
  'passes an honest report from another machine: %s',
  async (name) => {
    const { honest, check } = await reportOf(name);
    expect(check(honest)).toMatchObject({ passed: true });
  },
);

describe('a sampled report of edition 1', () => {
  let report: Awaited<ReturnType<typeof reportOf>>;
  beforeAll(async () => void (report = await reportOf('points')));
  const faultAfter = (change: (evidence) => unknown) => {
    const copy = structuredClone(report.honest);
    change(copy);
    const { passed, message } = report.check(copy);
    return passed ? 'none' : message;
  };
  const south = (evidence) => evidence.results.attributes[0].groups.find(({ name }) => name === 'South');

  it('passes within Monte Carlo error, and says so', () => {
    expect(report.check(report.honest)).toMatchObject({
      passed: true,
      message: expect.stringContaining('Monte Carlo'),
    });
  });

  it('names a verdict that the report’s own figures give and the recomputed ones do not', () => {
    const figures = structuredClone(report.figures);
    south(figures).gaps.accuracy.verdict = 'gap';
    expect(report.check(report.honest, figures)).toMatchObject({
      passed: true,
      message: expect.stringMatching(/not be relied on: .*South > gaps > accuracy > verdict/),
    });
  });

  it('fails with any mark changed, and names it', () => {
    const marks = pathsIn(report.honest).filter((path) =>
      /^(firm|flips|disagrees|reliable|message|code)$/.test(path.at(-1)),
    );
    expect(marks.length).toBeGreaterThan(100);
    for (const path of marks.filter((_, index) => index % 3 === 0)) {
      expect(report.check(altered(report.honest, path, 'nudge')).message).toMatch(
        new RegExp(`${path.at(-1)} is `),
      );
    }
  });

  it.each(['gap', 'within', 'not-estimable'])(
    'fails with an inconclusive verdict turned into %s',
    (verdict) => {
      expect(south(report.honest).gaps.accuracy.verdict).toBe('inconclusive');
      expect(faultAfter((evidence) => (south(evidence).gaps.accuracy.verdict = verdict))).toContain(
        'South > gaps > accuracy > verdict',
      );
    },
  );

  it('fails when the probabilities are made to fit a false verdict', () => {
    const clean = { verdict: 'within', pBelow: 0.01, pWithin: 0.98, pAbove: 0.01 };
    expect(faultAfter((evidence) => Object.assign(south(evidence).gaps.accuracy, clean))).toContain(
      'South > gaps > accuracy',
    );
  });

  it.each([{ bulkEss: 1e9 }, { rHat: 0 }, { divergences: -7 }, { attempts: 'any' }])(
    'fails with the diagnostics %o',
    (claim) => {
      expect(faultAfter((evidence) => Object.assign(evidence.results.diagnostics, claim))).toContain(
        'diagnostics',
      );
    },
  );

  it('fails with a probability that only a far shorter run would miss by so much', () => {
    const moved = (evidence) => {
      const gap = south(evidence).gaps.accuracy;
      const step = 4.5 * Math.sqrt((2 * gap.pWithin * (1 - gap.pWithin)) / 1000);
      const other = gap.pBelow > gap.pAbove ? 'pBelow' : 'pAbove';
      Object.assign(gap, { pWithin: gap.pWithin - step, [other]: gap[other] + step });
    };
    expect(faultAfter(moved)).toContain('South > gaps > accuracy > p');
  });

  it('fails with an estimate beyond its error, or with a figure that was never sampled moved at all', () => {
    expect(faultAfter((evidence) => (south(evidence).metrics.accuracy.mean += 0.06))).toContain(
      'accuracy > mean',
    );
    expect(faultAfter((evidence) => (south(evidence).gaps.favourableRate.lower += 1e-4))).toContain(
      'favourableRate > lower',
    );
    expect(faultAfter((evidence) => (evidence.assessment.accuracy.mean += 1e-4))).toContain(
      'assessment > accuracy > mean',
    );
  });

  it('fails with anything missing', () => {
    // A histogram of sampled draws may lose an empty step and still lie within its error.
    const paths = pathsIn(report.honest).filter(
      (path) => !['software', 'createdAt'].includes(path[0]) && path.at(-2) !== 'shares',
    );
    const tried = paths.filter((path, index) => path.length < 3 || index % 41 === 0);
    expect(tried.filter((path) => report.check(altered(report.honest, path, 'remove')).passed)).toEqual([]);
    for (const part of ['results', 'tally', 'plan'])
      expect(faultAfter((evidence) => (evidence[part] = {}))).toContain(`: ${part} > `);
  });
});
