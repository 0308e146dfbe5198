import type { Subject } from '../compared-gaps';
import type { Wording } from '../kinds';
import { AMOUNTS } from './amounts';
import { CHALLENGER } from './challenger';
import { DECISIONS } from './decisions';
import { ERROR_RATES } from './error-rates';

import { LIKE_WITH_LIKE } from './like-with-like';

import { OVERRIDES } from './overrides';

import { markingProxies, PEOPLE } from './people';
import { TRADE_OFF } from './trade-off';
import type { QuestionKey, Statement, Topic } from './topic';

interface Question {
  key: QuestionKey;
  /** For a tab. */
  name: string;
  title: string;
  topics: Topic[];
}

/** In the order in which they are told. */

const TOPICS: Topic[] = [
  DECISIONS,
  PEOPLE,
  LIKE_WITH_LIKE,
  OVERRIDES,
  AMOUNTS,
  ERROR_RATES,
  CHALLENGER,
  TRADE_OFF,
].map(markingProxies);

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
