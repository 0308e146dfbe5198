import { byFigure, FIGURES, type Figure } from '../../figures';
import type { Gap } from '../../../../../shared/results';
import { histogramOf, summarise } from '../../../../stats/summaries';
import { needsOutcomes } from '../fractions';
import { bothSides, isComplete, labelledTable } from '../tallies';
import { calibrationCurves } from './calibration';
import { centredOn, judgeGap, likeliestRegion, ratioOf, readGap, unestimableGap } from './comparisons';
import { crossCheckOf, labelsOnlyDrawer } from './cross-check';
import { definedDraws, isDrawn, readFigure, type Evidence, type Reading } from './evidence';
import { examine } from './examiner';
import { hasEnoughLabels, type Guard } from './guard';
import type { AttributeResult, GroupResult } from '../../types';

type Readings = Record<Figure, Reading>;
type Figures = Pick<GroupResult, 'metrics' | 'unavailable' | 'gaps' | 'ratios' | 'posteriors'>;

export function describeAttribute(evidence: Evidence, partition: number, guard: Guard): AttributeResult {
  const { pool, analysis, plan } = evidence;
  const { name, parts, groups, reference } = pool.population.partitions[partition];
  const tallies = evidence.tallies[partition];
  const read = (group: number): Readings =>
    byFigure((figure) => readFigure(evidence, partition, group, figure));
  const drawLabelsOnly = labelsOnlyDrawer(evidence, partition);
  const base = { readings: read(reference), labelsOnly: drawLabelsOnly(reference) };
  const examiner = examine(pool, pool.population.partitions[partition]);
  const curves = calibrationCurves(evidence, partition);

  const describeGroup = (groupName: string, group: number): GroupResult => {
    const tally = tallies[group];
    const { rows, labelled } = bothSides(tally);
    const outcomesSuffice =
      guard.soundEstimator &&
      guard.soundLabels &&
      hasEnoughLabels(tally) &&
      hasEnoughLabels(tallies[reference]);
    // The bar allows only for the planned comparisons, so it vouches for no other.
    const barFor = (figure: Figure): number =>
      guard.soundDirection &&
      plan.primaryFigures.includes(figure) &&
      (outcomesSuffice || !needsOutcomes(figure))
        ? guard.firmLevel
        : Infinity;
    const figures =
      group === reference
        ? ownFigures(base.readings, analysis.level)
        : comparedFigures(read(group), base.readings, evidence, barFor);
    const labelsOnly = group === reference ? base.labelsOnly : drawLabelsOnly(group);
    const complete = { own: isComplete(tally), reference: isComplete(tallies[reference]) };
    const crossCheck = crossCheckOf(labelsOnly, base.labelsOnly, figures, complete, analysis.level);
    for (const figure of FIGURES) {
      const gap = figures.gaps?.[figure];
      if (gap && 'firm' in gap && crossCheck[figure]?.disagrees) gap.firm = false;
    }
    return {
      name: groupName,
      rows,
      labelled,
      favourable: tally[pool.favourable].rows,
      counts: labelledTable(tally),
      ...figures,
      crossCheck,
      calibration: curves[group],
      examiner: examiner.figures[group],
    };
  };
  return {
    name,
    parts,
    reference: groups[reference],
    highest: groups[examiner.highest],
    groups: groups.map(describeGroup),
  };
}

function ownFigures(readings: Readings, level: number): Figures {
  const figures: Figures = { metrics: byFigure(() => null), unavailable: {}, posteriors: {} };
  for (const figure of FIGURES) {
    const reading = readings[figure];
    if (isDrawn(reading)) {
      const draws = definedDraws(reading.draws);
      figures.metrics[figure] = centredOn(reading.counted, summarise(draws, level));
      figures.posteriors[figure] = { metric: histogramOf(draws), gap: null };
    } else {
      figures.unavailable[figure] = reading;
    }
  }
  return figures;
}

function comparedFigures(
  readings: Readings,
  reference: Readings,
  { analysis }: Evidence,
  barFor: (figure: Figure) => number,
): Figures {
  const { metrics, unavailable, posteriors } = ownFigures(readings, analysis.level);
  const gaps = byFigure((figure): Gap => {
    const draws = readGap(readings[figure], reference[figure], analysis.level);
    if (!(draws instanceof Float64Array)) return unestimableGap(draws);
    const shapes = posteriors[figure];
    if (shapes) shapes.gap = histogramOf(draws);
    const gap = judgeGap(draws, analysis, [readings[figure], reference[figure]]);
    return { ...gap, firm: gap.verdict !== 'inconclusive' && likeliestRegion(gap) >= barFor(figure) };
  });
  const ratios = byFigure((figure) => ratioOf(readings[figure], reference[figure], analysis.level));
  return { metrics, gaps, ratios, unavailable, posteriors };
}
