import { BINARY_OUTCOMES } from '../../../shared/trail';
import type { Audit } from '../../../shared/project';
import { FAIRNESS_STRATEGIES, type Question, type Settings } from '../../../shared/settings';

type Labelling = Settings['labelling'];

/** What there is to rank or compare: the predicted classes (`by` is null), or an attribute's groups. */
export function slicesOf({ settings, population }: Audit, by: string | null): string[] {
  if (by === null && settings.mapping.kind === 'binary') return [...BINARY_OUTCOMES];
  const slices =
    by === null ? population.classes : population.attributes.find(({ name }) => name === by)?.groups;
  return (slices ?? []).filter(({ rows }) => rows > 0).map(({ name }) => name);
}

/** A whole question of this kind, about the given slices. */
export function newQuestion(task: Question['task'], by: string | null, audit: Audit): Question {
  if (task === 'fairness' || task === 'estimate-confusion') return { task };
  if (task === 'estimate-accuracy') return { task, by };
  if (task !== 'compare') return { task, by, top: 1 };
  const [first = '', second = ''] = slicesOf(audit, by);
  return { task, by, first, second };
}

export function withQuestion(labelling: Labelling, question: Question): Labelling {
  const isOffered =
    question.task !== 'fairness' || FAIRNESS_STRATEGIES.some((each) => each === labelling.strategy);
  return { ...labelling, question, strategy: isOffered ? labelling.strategy : 'default' };
}

export function problemWithQuestion(question: Question): string | null {
  return question.task === 'compare' && question.first === question.second
    ? 'Choose two different things to compare.'
    : null;
}
