import { createHash } from 'node:crypto';
import type { SettingsInput } from '../../shared/settings';
import { logistic } from '../../src-main/stats/elementary';
import { Random } from '../../src-main/stats/random';

// The digests in fixtures/editions were taken over these very rows and settings. Add audits, but change none.

/** Synthetic cases, in which every way of describing a model has its columns. Only `uniform` and `logistic` make them. */
export function editionRows(): Record<string, string | number>[] {
  const random = new Random(2026);
  const bell = () => 2 * (random.uniform() + random.uniform() + random.uniform()) - 3;
  return Array.from({ length: 480 }, (_, row) => {
    const [region, sex] = [['North', 'North', 'South', 'East'][row % 4], random.uniform() < 0.4 ? 'F' : 'M'];
    const risk = 1.6 * bell();
    const outcome = Number(random.uniform() < logistic(risk - (region === 'South' ? 0.8 : 0)));
    const confidence = logistic(1.2 + bell());
    const grade = row % 3;
    const truth = 'ABC'[
      random.uniform() < confidence - 0.15 * Number(grade === 1) ? grade : (grade + 1 + random.integer(2)) % 3
    ];
    const isLabelled = random.uniform() < 0.3;
    return {
      region,
      sex,
      probability: logistic(risk).toFixed(4),
      extreme: logistic(9 * risk).toFixed(4),
      points: Math.round(650 - 40 * risk),
      decision: Number(risk + 0.4 * bell() > 0),
      outcome,
      some: isLabelled ? outcome : '',
      grade: 'ABC'[grade],
      confidence: confidence.toFixed(3),
      truth,
      sampled: isLabelled ? truth : '',
      uneven: confidence < 0.7 && random.uniform() < 0.8 ? truth : '',
    };
  });
}

const attributes = ['region', 'sex'].map((name) => ({ name, column: name }));
const score = { column: 'probability', scale: 'probability', threshold: 0.5 } as const;

function binary(mapping: object, rest: Partial<SettingsInput> = {}): SettingsInput {
  return {
    mapping: { kind: 'binary', favourable: 'negative', outcome: { column: 'some' }, ...mapping },
    attributes: attributes.slice(0, 1),
    ...rest,
  };
}

/** With its keys in order. */
export function digestOf(value: unknown): string {
  const canonical = JSON.stringify(value, (_, each) =>
    each?.constructor === Object
      ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1)))
      : each,
  );
  return createHash('sha256').update(canonical).digest('hex');
}

function classes(truth: string, rest: Partial<SettingsInput> = {}): SettingsInput {
  return {
    mapping: {
      kind: 'classes',
      prediction: { form: 'top-class', predicted: 'grade', confidence: 'confidence' },
      truth,
    },
    attributes: attributes.slice(1),
    ...rest,
  };
}

const costs = {
  classes: ['A', 'B', 'C'],
  values: [
    [0, 1, 5],
    [2, 0, 1],
    [9, 3, 0],
  ],
};

/** Between them they reach every prior, since the sensitivity study tries each estimator. */
export const EDITION_AUDITS: Record<string, SettingsInput> = {
  probabilities: binary({ score }, { attributes, intersections: [['region', 'sex']] }),
  'extreme scores': binary({ score: { ...score, column: 'extreme' } }, { analysis: { scope: 'file' } }),
  points: binary({ score: { column: 'points', scale: 'points', threshold: 650, reversed: true } }),
  'decisions alone': binary({ decision: { column: 'decision' } }),
  'score and decisions': binary({ score, decision: { column: 'decision' }, observable: 'favourable' }),
  'every outcome': binary({ score, outcome: { column: 'outcome' } }),
  'classes, sampled': classes('sampled', {
    assessment: { costs },
    labelling: { question: { task: 'most-costly' } },
  }),
  'classes, uneven': classes('uneven', { labelling: { question: { task: 'least-accurate' } } }),
  'classes, all known': classes('truth', {
    labelling: { question: { task: 'compare', first: 'A', second: 'B' } },
  }),
};

/** What the stored reports of each kind of audit do not reach. */
export const EDITION_2_AUDITS: Record<string, SettingsInput> = {
  ...Object.fromEntries(
    [
      'extreme scores',
      'decisions alone',
      'score and decisions',
      'every outcome',
      'classes, sampled',
      'classes, uneven',
    ].map((name) => [name, EDITION_AUDITS[name]]),
  ),
  'sampling weights': binary({
    score,
    decision: { column: 'decision' },
    weight: 'confidence',
    within: [{ column: 'grade' }],
    controls: [{ column: 'sex' }],
    amounts: [{ column: 'points', worse: 'lower' }],
  }),
  frequencies: binary({ score, frequency: 'points', outcome: { column: 'outcome' }, tiers: [0.3, 0.5] }),
};
