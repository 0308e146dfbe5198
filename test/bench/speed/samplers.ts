import { RULES } from '../../../src-main/editions/edition-2';
import { CurveFit } from '../../../src-main/engines/estimators/curve/fit';
import { CHAINS } from '../../../src-main/engines/estimators/posterior';
import { publishedModel } from '../../../src-main/engines/estimators/published-models';
import { clipped } from '../../../src-main/engines/estimators/curve/model';
import { stratify } from '../../../src-main/engines/estimators/curve/strata';
import { mixingJudge } from '../../../src-main/stats/diagnostics';
import { logistic } from '../../../src-main/stats/elementary';
import { mean, variance } from '../../../src-main/stats/summaries';
import { printTable, type Target } from '../../support/bench-output';
import { fairnessInput } from '../../support/fairness-inputs';
import { casesOfFile } from '../../support/scored-files';
import { hasJags, hasStan, runJags, runStan, type PeerData, type PeerRun } from './peers';
import { timed } from './timed';

/** Every sampler is judged on the same quantities: each group's curve at these scores. */
const SCORES = [0.1, 0.5, 0.9];

/** Short runs are repeated more, so that their times are steady. */
const OWN_RUNS = 20;
const PEER_RUNS = { 100: 3, 1000: 1 };

const PEERS = [
  {
    name: 'Stan, same strata',
    present: hasStan,
    run: runStan,
    given: ownStrata,
    wanted: { 100: 5, 1000: 5 },
  },
  { name: 'Stan', present: hasStan, run: runStan, given: singleLabels, wanted: { 100: 3, 1000: 10 } },
  { name: 'JAGS', present: hasJags, run: runJags, given: singleLabels, wanted: { 100: 50, 1000: 50 } },
];

interface Sampled {
  seconds: number;
  curves: Float64Array[];
}

function modelOf({ population }) {
  return publishedModel({ curve: 'beta', pooled: true }, population.partitions[0].groupOfProfile, 1);
}

function sampleOurs(input, seed: number): Sampled {
  const { pool } = input;
  const { attempts, drawsPerChain } = RULES.sampler.full;
  const { cpu, result: fit } = timed(() => {
    const model = modelOf(pool);
    return new CurveFit(model, stratify(input, model), { ...attempts[0], draws: drawsPerChain }, seed);
  });
  const curves = Array.from({ length: pool.population.profiles }, (_, profile) =>
    SCORES.map((probability) => fit.chances({ profile, probability, predicted: 0 })),
  );
  return { seconds: cpu, curves: curves.flat() };
}

function ownStrata(cases) {
  const input = fairnessInput(cases);
  return stratify(input, modelOf(input.pool)).filter(({ labelled }) => labelled > 0);
}

function singleLabels({ profileOfRow, score, outcome }) {
  return Array.from(outcome, (positives: number, row) => ({
    profile: profileOfRow[row],
    probability: clipped(score.values[row], 0.01),
    labelled: 1,
    positives,
  })).filter(({ positives }) => positives >= 0);
}

function peerData(groups: number, strata: ReturnType<typeof singleLabels>): PeerData {
  return {
    groups,
    strata: strata.length,
    group: strata.map(({ profile }) => profile + 1),
    score: strata.map(({ probability }) => probability),
    labelled: strata.map(({ labelled }) => labelled),
    positives: strata.map(({ positives }) => positives),
  };
}

function curvesOf({ seconds, drawsOf }: PeerRun, groups: number): Sampled {
  const curves = Array.from({ length: groups }, (_, group) => {
    const [a, b, c] = ['a', 'b', 'c'].map((name) => drawsOf(name, group + 1));
    return SCORES.map((s) =>
      Float64Array.from(c, (level, i) => logistic(level + a[i] * Math.log(s) - b[i] * Math.log(1 - s))),
    );
  });
  return { seconds, curves: curves.flat() };
}

function measure(runs: readonly Sampled[]): { seconds: number; ess: number; rate: number } {
  const judge = mixingJudge(runs[0].curves[0].length, CHAINS);
  const ess = mean(runs.map(({ curves }) => Math.min(...curves.map((draws) => judge(draws).bulkEss))));
  const seconds = mean(runs.map((run) => run.seconds));
  return { seconds, ess, rate: ess / seconds };
}

/** The largest distance between two samplers' means, in posterior standard deviations. */
function distance(ours: Sampled, theirs: Sampled): number {
  return Math.max(
    ...ours.curves.map(
      (draws, i) => Math.abs(mean(draws) - mean(theirs.curves[i])) / Math.sqrt(variance(draws)),
    ),
  );
}

export function raceSamplers(): Target[] {
  const rows = [];
  const targets: Target[] = [];
  const addRow = (labels: number, name: string, runs: Sampled[], ...rest: string[]): void => {
    const { seconds, ess, rate } = measure(runs);
    rows.push([labels, name, seconds.toFixed(2), ess.toFixed(0), rate.toFixed(0), ...rest]);
  };
  for (const labelled of [100, 1000]) {
    const cases = casesOfFile({
      file: 'compas-race.csv',
      score: 'lr',
      references: { race: 'Caucasian' },
      labelled,
    });
    const input = fairnessInput(cases);
    // V8 compiles the sampler during a process's first fit. Stan's compilation is not counted, so that fit stands apart.
    if (rows.length === 0)
      addRow(labelled, 'Evenhand, first fit of a process', [sampleOurs(input, 0)], '', '');
    const ours = Array.from({ length: OWN_RUNS }, (_, run) => sampleOurs(input, run + 1));
    addRow(labelled, 'Evenhand', ours, '', '');
    for (const { name, run, given, wanted } of PEERS.filter(({ present }) => present)) {
      const data = peerData(cases.population.profiles, given(cases));
      const theirs = Array.from({ length: PEER_RUNS[labelled] }, (_, seed) =>
        curvesOf(run(data, seed + 1), data.groups),
      );
      const ratio = measure(ours).rate / measure(theirs).rate;
      addRow(
        labelled,
        `${name} (${data.strata} rows)`,
        theirs,
        ratio.toFixed(1),
        distance(ours[0], theirs[0]).toFixed(2),
      );
      targets.push({
        target: `${wanted[labelled]} times ${name} at ${labelled} labels`,
        found: `${ratio.toFixed(1)} times`,
        met: ratio >= wanted[labelled],
      });
    }
  }
  const columns = [
    'Labels',
    'Sampler',
    'CPU s',
    'Least ESS',
    'ESS a second',
    'Evenhand is faster by',
    'Means differ by, SD',
  ];
  printTable('`hierarchical`, six groups, four chains on one core, warm-up included', columns, rows);
  if (!hasStan) console.log('\nStan was skipped: CMDSTAN does not name its folder.');
  if (!hasJags) console.log('\nJAGS was skipped: jags is not on the path.');
  return targets;
}
