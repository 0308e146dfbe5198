import type { SettingsInput } from '../../shared/settings';
import type { TrailEvent } from '../../shared/trail';
import { editionRows } from './edition-audits';

/** The synthetic rows of the editions' audits, with the columns that only a lender or a court would have. */
export function thoroughRows(): Record<string, string | number>[] {
  return editionRows().map((cells, row) => {
    const female = (cells.sex === 'F' ? 0.6 : 0.1) + 0.1 * (row % 4);
    return {
      ...cells,
      female: female.toFixed(1),
      male: (1 - female).toFixed(1),
      surveyed: row % 5 < 2 ? cells.sex : '',
      weight: 1 + (row % 3),
      price: cells.decision ? '' : 5 + 4 * Number(cells.confidence),
      assessed: `${2020 + (row % 5)}-03-01`,
      absconded: Number(Number(cells.confidence) < 0.7),
    };
  });
}

const score = { column: 'points', scale: 'points', threshold: 650, reversed: true } as const;
const binary = { kind: 'binary', favourable: 'negative', score, outcome: { column: 'outcome' } } as const;
const lending = { ...binary, auditKind: 'lending', decision: { column: 'decision' } } as const;
const region = { name: 'region', column: 'region' };
const reread = [0, 1, 2, 5].map((row) => ({ row, id: String(row + 1) }));

interface ThoroughAudit {
  settings: SettingsInput;
  later?: TrailEvent[];
  /** Keys that its report must hold, lest a test of "every key" pass for want of them. */
  keys: string[];
}

export const THOROUGH_AUDITS: Record<string, ThoroughAudit> = {
  'like with like': {
    settings: {
      mapping: {
        ...lending,
        within: [{ column: 'grade' }],
        controls: [{ column: 'confidence' }],
        amounts: [{ column: 'price', worse: 'higher' }],
      },
      attributes: [region],
    },
    keys: ['within', 'adjusted', 'amounts', 'overrides', 'oddsRatio', 'unfavourableRate'],
  },
  'weights and proxies': {
    settings: {
      mapping: { ...lending, weight: 'weight' },
      attributes: [
        {
          name: 'sex',
          column: 'surveyed',
          proxy: {
            known: 'random',
            columns: [
              { group: 'F', column: 'female' },
              { group: 'M', column: 'male' },
            ],
          },
        },
      ],
    },
    keys: ['effectiveRows', 'proxy'],
  },
  'a risk tool': {
    settings: {
      mapping: {
        ...binary,
        auditKind: 'risk',
        challenger: { ...score, threshold: 630 },
        tiers: [620, 680],
        tierNames: ['High', 'Medium', 'Low'],
        otherOutcomes: [{ name: 'Absconding', outcome: { column: 'absconded' } }],
        followUp: { started: 'assessed', windowDays: 730, asOf: '2024-12-31' },
      },
      attributes: [region],
      plan: { primaryFigures: ['fpr', 'auc', 'riskAtEqualScore'] },
    },
    later: [
      {
        kind: 'answered',
        from: 'keyboard',
        answers: reread.map((each) => ({ ...each, outcome: 'negative' })),
      },
      { kind: 'picked', second: true, cases: reread.map((each) => ({ ...each, origin: 'random' })) },
      {
        kind: 'answered',
        second: true,
        from: 'keyboard',
        reader: 'Second reader',
        answers: reread.map((each) => ({ ...each, outcome: 'positive' })),
      },
    ],
    keys: [
      'auc',
      'riskAtEqualScore',
      'tiers',
      'challenger',
      'tradeOff',
      'cohorts',
      'otherOutcomes',
      'agreement',
    ],
  },
};
