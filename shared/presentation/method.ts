import { ESTIMATORS } from '../estimators';
import { countOf, formatCount, formatExact, formatLevel, formatPercent, formatTolerance } from '../format';
import type { Diagnostics, Results } from '../results';
import { facts, note, paragraph, tableBlock, type Block } from './blocks';
import { controlMethodBlocks } from './control-method';
import { ACCOUNTS } from './editions';
import { GLOSSARY } from './glossary';
import { numberColumn, tableOf, textColumn, when } from './tables';
import { figureName, SCOPE_MEANINGS, SCOPE_NAMES, type Wording } from './terms';

function diagnosticBlocks(diagnostics: Diagnostics | null): Block[] {
  if (!diagnostics)
    return [paragraph('These figures needed no Markov chain sampling, so there are no diagnostics.')];
  const { chains, draws, rHat, bulkEss, tailEss, divergences, attempts, reliable } = diagnostics;
  const { ess } = GLOSSARY;
  const checks = [
    { ...GLOSSARY.rHat, worst: rHat?.toFixed(3) ?? null },
    { term: `${ess.term}, bulk`, meaning: ess.meaning, worst: bulkEss },
    { term: `${ess.term}, tail`, meaning: 'The same, for the ends of the intervals.', worst: tailEss },
    { ...GLOSSARY.divergences, worst: divergences },
  ];
  const repeated =
    attempts > 1 ? ` It took ${countOf(attempts, 'attempt')}, each more careful than the last.` : '';
  const run = `The No-U-Turn sampler kept ${countOf(draws, 'draw')} from ${countOf(chains, 'chain')}`;
  return [
    reliable
      ? paragraph(`${run}, and passed its checks.${repeated}`)
      : note(
          'warning',
          `${run}, and did not pass its checks.${repeated} Treat the figures that need labels as approximate.`,
        ),
    tableBlock(
      tableOf('Checks on the computation', checks, [
        textColumn('Check', (check) => check.term),
        numberColumn('Worst value', 'count', (check) => check.worst),
        textColumn('Meaning', (check) => check.meaning),
      ]),
    ),
  ];
}

function estimatorMeaning({ method, labelled, rows, edition }: Results): string {
  if (labelled === 0) return 'With no labels, it has nothing to estimate.';
  if (labelled === rows && (ACCOUNTS[edition].counts || ESTIMATORS[method].fillsIn === 'outcomes'))
    return 'With every outcome known, it has none to fill in.';
  return ESTIMATORS[method].meaning;
}

/** The settings under which the figures were worked out, and how well the computation went. */
export function methodBlocks(results: Results, wording: Wording): Block[] {
  const { method, scope, labelOrigins: origins } = results;
  // Only an audit of amounts alone plans none of them.
  const hasRates = results.primaryFigures.length > 0;
  return [
    ...controlMethodBlocks(results),
    facts([
      hasRates && ['Estimator', `${ESTIMATORS[method].name}. ${estimatorMeaning(results)}`],
      ['Scope', `${SCOPE_NAMES[scope]}. ${SCOPE_MEANINGS[scope]}`],
      hasRates && [
        'Primary figures',
        results.primaryFigures.map((figure) => figureName(figure, wording)).join('; '),
      ],
      hasRates && ['Tolerance', `${formatTolerance(results.tolerance)} either way`],
      ['Level', `${formatLevel(results.level)}, with equal-tailed credible intervals`],
      [
        'Firm verdicts',
        `A probability of ${formatPercent(results.firmLevel, results.firmLevel > 0.9999 ? 4 : 2)}, which allows for the number of comparisons and for any early stop. A verdict on outcomes also needs ${ACCOUNTS[results.edition].firmNeeds}.`,
      ],
      hasRates && [
        'Labels',
        `${formatCount(results.labelled)} of ${countOf(results.rows, 'case')}: ${formatCount(origins.supplied)} supplied, ` +
          `${formatCount(origins.random)} random and ${formatCount(origins.chosen)} chosen`,
      ],
      hasRates && ['Prior scale', formatExact(results.priorScale)],
      hasRates && ['Seed', String(results.seed)],
      ['Edition', String(results.edition)],
    ]),
    ...when(hasRates, ...diagnosticBlocks(results.diagnostics)),
  ];
}
