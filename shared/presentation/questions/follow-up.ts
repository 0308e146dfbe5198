import { countOf, formatDate } from '../../format';
import type { Cohort } from '../../outcomes';
import { paragraph, sentences, tableBlock } from '../blocks';
import { countColumn, estimateColumns, tableOf, textColumn } from '../tables';
import { outcomeText, quoted } from '../terms';
import type { Topic } from './topic';

export const FOLLOW_UP: Topic = {
  question: 'outcomes',
  overall({ results, mapping }) {
    const { cohorts, otherOutcomes = [], level, labelOrigins } = results;
    if (!cohorts || !mapping.followUp) return [];
    const { started, windowDays, asOf } = mapping.followUp;
    const rateIn = (own: Cohort[] | undefined) => (cohort: Cohort) =>
      own?.find(({ name }) => name === cohort.name)?.rate;
    return [
      paragraph(
        `Every case in the figures had been followed for at least ${countOf(windowDays, 'day')} from ${quoted(started)} when the data was drawn, on ${formatDate(asOf)}.`,
        'Later cases were set aside whatever their outcome.',
      ),
      tableBlock(
        tableOf(
          'Outcome rate by cohort',
          cohorts,
          [
            textColumn('Started in', ({ name }) => name),
            countColumn('Cases', ({ rows }) => rows),
            countColumn('Outcome known', ({ labelled }) => labelled),
            estimateColumns('Rate', 'percent', level, ({ rate }) => rate),
            ...otherOutcomes.map((other) =>
              estimateColumns(`Rate of ${quoted(other.name)}`, 'percent', level, rateIn(other.cohorts)),
            ),
          ],
          sentences(
            `The rate is the share who ${outcomeText('positive', mapping)}, counted among the known outcomes${mapping.weight ? ', without the sampling weights' : ''}.`,
            labelOrigins.chosen > 0 &&
              'Labels were chosen by group and score, so these rates compare the cohorts but do not estimate the rate of all cases.',
          ),
        ),
      ),
    ];
  },
};
