import { EvenhandError } from '../../../shared/errors';
import { needsOutcomes } from '../../../shared/figures';
import type { Forecast, ForecastRequest } from '../../../shared/forecast';
import type { Progress } from '../cases';
import { fitAudit } from '../estimators/estimators';
import { isAvailable } from '../figures/group-rates';
import { gapReader } from '../figures/planned-gaps';
import { NO_LABELS } from '../figures/unavailable';
import { guardOf, supports } from '../findings/guard';
import type { BinaryInput } from '../input';
import type { BinaryPool } from '../pool';
import { rehearseQueue } from './allocation';
import { traceOutlook, type Outlook } from './outlook';
import { learningOutlook, type Pair } from './preposterior';

/** Two sides each of the group and the reference, then everybody else. */
const ELSEWHERE = 4;

/** "How many more labels?" for one gap, if the queue chooses them and `robust` estimates it. */
export function forecastLabels(
  input: BinaryInput,
  request: ForecastRequest,
  onProgress?: Progress,
): Forecast {
  const { pool, analysis } = input;
  const { figure, goal } = request;
  const pair = findPair(pool, request);
  const fit = fitAudit({ ...input, analysis: { ...analysis, method: 'robust' } }, 'quick', onProgress);

  const { groupOfProfile } = pool.population.partitions[pair.partition];
  const { available, split } = rehearseQueue(fit, ELSEWHERE + 1, ({ profile, predicted }) => {
    const place = pair.groups.indexOf(groupOfProfile[profile]);
    return place < 0 ? ELSEWHERE : 2 * place + predicted;
  });
  const gap = gapReader(fit)({ partition: pair.partition, group: pair.groups[0], figure });
  const traced = (outlook: Outlook): Forecast => ({
    goal,
    ...traceOutlook(outlook, goal, available),
    available,
  });
  // Before the first label the prior stands in for the figures.
  if (fit.posterior && needsOutcomes(figure) && (isAvailable(gap) || gap.reason === NO_LABELS)) {
    return traced(learningOutlook(fit, pair, figure, split));
  }
  if (!isAvailable(gap)) return { goal, curve: [], labelsNeeded: null, available, obstacle: gap.reason };
  const pVerdict = Number(supports(gap, gap, guardOf(fit, []), analysis.tolerance));
  return traced(() => ({ width: gap.upper - gap.lower, pVerdict }));
}

function findPair({ population }: BinaryPool, request: ForecastRequest): Pair {
  const partition = population.partitions.findIndex(({ name }) => name === request.attribute);
  const group = partition < 0 ? -1 : population.partitions[partition].groups.indexOf(request.group);
  if (group < 0) {
    const message = `This audit has no group "${request.group}" under "${request.attribute}". Choose one of the groups in the results.`;
    throw new EvenhandError('bad-request', message, { setting: 'group' });
  }
  const { reference } = population.partitions[partition];
  if (group === reference) {
    const message = `"${request.group}" is the reference group, so it has no gap. Choose another group.`;
    throw new EvenhandError('bad-request', message, { setting: 'group' });
  }
  return { partition, groups: [group, reference] };
}
