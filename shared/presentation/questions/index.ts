import type { Subject } from '../compared-gaps';
import type { Wording } from '../kinds';
import { AMOUNTS } from './amounts';
import { RANKING } from './auc';
import { CHALLENGER } from './challenger';
import { DECISIONS } from './decisions';
import { EQUAL_SCORE } from './equal-score';
import { ERROR_RATES } from './error-rates';
import { FOLLOW_UP } from './follow-up';

import { LIKE_WITH_LIKE } from './like-with-like';
import { otherOutcomesTopic } from './other-outcomes';

import { OVERRIDES } from './overrides';
import { TIERS } from './tiers';

import { markingProxies, PEOPLE } from './people';
import { TRADE_OFF } from './trade-off';
import { SECOND_READER } from './second-reader';
import type { QuestionKey, Statement, Topic } from './topic';

interface Question {
  key: QuestionKey;
  /** For a tab. */
  name: string;
  title: string;
  topics: Topic[];
}

/** In the order in which they are told. */

const OF_ONE_OUTCOME: Topic[] = [
  DECISIONS,
  PEOPLE,
  LIKE_WITH_LIKE,
  OVERRIDES,
  AMOUNTS,
  ERROR_RATES,
  EQUAL_SCORE,
  RANKING,
  TIERS,
  CHALLENGER,
  TRADE_OFF,
].map(markingProxies);

const TOPICS: Topic[] = [
  ...OF_ONE_OUTCOME,
  FOLLOW_UP,
  SECOND_READER,
  otherOutcomesTopic(
    OF_ONE_OUTCOME.filter(({ question }) => question !== 'decisions' && question !== 'terms'),
  ),
];

export function questionsOf({ auditKind }: Wording): Question[] {
  const isLending = auditKind === 'lending';
  const decided = { lending: 'Who is approved?', risk: 'Who is rated higher risk?' };
  const names: Record<QuestionKey, [name: string, title: string]> = {
    decisions: [
      isLending ? 'Approvals' : 'Decisions',
      auditKind === 'lending' || auditKind === 'risk'
        ? decided[auditKind]
        : 'Who gets the favourable prediction?',
    ],
    terms: [isLending ? 'Prices' : 'Amounts', 'On what terms?'],
    errors: ['Errors', 'How often is the model wrong, and for whom?'],
    scores: ['Scores', 'Does a score mean the same for everyone?'],
    outcomes: ['Outcomes', 'How far do the findings depend on how outcomes were measured?'],
    alternatives: ['Alternatives', 'Would another model or threshold do better?'],
  };
  return (Object.keys(names) as QuestionKey[]).map((key) => ({
    key,
    name: names[key][0],
    title: names[key][1],
    topics: TOPICS.filter(({ question }) => question === key),
  }));
}

export function statementsOf(subject: Subject): (Statement & { question: QuestionKey })[] {
  return TOPICS.flatMap(
    ({ question, statements }) =>
      statements?.(subject).map((statement) => ({ ...statement, question })) ?? [],
  );
}
