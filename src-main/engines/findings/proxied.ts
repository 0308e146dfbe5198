import type { Judged, Warning } from '../../../shared/estimates';
import { when } from '../../../shared/presentation/tables';
import { warn } from '../../../shared/presentation/warnings';
import { PROXY_READINGS, type ProxyGaps } from '../../../shared/proxies';
import type { AttributeResult, GroupResult } from '../../../shared/results';
import { SMALL_GROUP } from '../figures/examiner';
import type { BinaryFit } from '../figures/group-rates';
import { differenceOf } from '../figures/quantities';
import { bestReading, ratesUnder } from '../proxies/rates';

export type Ruled = Pick<Judged, 'verdict' | 'firm'> & { overturnable?: true };

/** The weighted reading usually shrinks a gap, so it never shows the lack of one. */
export function asWeighted<Own extends Ruled>(ruled: Own): Own {
  const { overturnable: _, ...rest } = ruled;
  return {
    ...(rest as Own),
    verdict: ruled.verdict === 'within' ? 'inconclusive' : ruled.verdict,
    firm: false,
  };
}

/** Adds each reading to the proxied attributes, and takes back what a proxy cannot vouch for. */
export function withProxies(fit: BinaryFit, attributes: AttributeResult[]): AttributeResult[] {
  return attributes.map((attribute, partition) =>
    fit.pool.population.partitions[partition].proxied
      ? describeProxied(fit, attribute, partition)
      : attribute,
  );
}

function describeProxied(fit: BinaryFit, attribute: AttributeResult, partition: number): AttributeResult {
  const { pool, analysis, rules } = fit;
  const { groups, reference } = pool.population.partitions[partition];
  const summary = pool.proxies?.[partition];
  const reading = bestReading(summary);
  const rates = PROXY_READINGS.map((each) => (summary ? ratesUnder(fit, summary, each) : []));

  const describe = (result: GroupResult, group: number): GroupResult => {
    const { rows, labelled, counts, metrics, gaps, ratios } = result;
    const [tp, fp, tn, fn] = [counts.tp, counts.fp, counts.tn, counts.fn].map(Math.round);
    const rounded = {
      ...result,
      rows: Math.round(rows),
      labelled: Math.round(labelled),
      favourable: Math.round(rows * (metrics.favourableRate?.mean ?? 0)),
      counts: { tp, fp, tn, fn },
    };
    if (!gaps || !ratios) return rounded;
    const known = [group, reference].map((each) => summary?.calibrated?.known[each] ?? 0);
    // The other readings can miss either way by more than their intervals, so only the calibrated one can be firm.
    const mayBeFirm =
      !summary?.calibrated?.uneven &&
      Math.min(...known) >= rules.verdicts.fewestLabels &&
      rows >= SMALL_GROUP;
    const onDecisions = <Own extends Ruled>(ruled: Own): Own =>
      reading === 'weighted' ? asWeighted(ruled) : { ...ruled, firm: ruled.firm && mayBeFirm };
    const ruledGaps = Object.entries(gaps).map(([figure, gap]) => [
      figure,
      gap.verdict === 'not-estimable'
        ? gap
        : figure === 'favourableRate'
          ? onDecisions(gap)
          : asWeighted(gap),
    ]);
    const proxy = PROXY_READINGS.map((each, place) => {
      const { [group]: own, [reference]: theirs } = rates[place];
      const found = own && theirs ? differenceOf(own, theirs, analysis) : null;
      return [each, found && { mean: found.mean, lower: found.lower, upper: found.upper }];
    });
    return {
      ...rounded,
      gaps: Object.fromEntries(ruledGaps) as typeof gaps,
      ratios: {
        ...ratios,
        unfavourableRate: ratios.unfavourableRate && onDecisions(ratios.unfavourableRate),
      },
      ...(metrics.favourableRate && { proxy: Object.fromEntries(proxy) as ProxyGaps }),
    };
  };
  const named = (rows: number, group: number): { name: string; rows: number } => ({
    name: groups[group],
    rows,
  });
  return {
    ...attribute,
    proxy: {
      reading,
      thresholded: summary?.thresholded.map(({ people }) => people).map(named) ?? [],
      sample: summary?.calibrated?.known.map(named) ?? [],
    },
    groups: attribute.groups.map(describe),
  };
}

export function proxyWarnings({ pool }: BinaryFit): Warning[] {
  return pool.population.partitions.flatMap(({ name: attribute, parts, proxied }, partition) => {
    if (!proxied || parts.length > 1) return [];
    const sample = pool.proxies?.[partition]?.calibrated;
    return sample
      ? when(sample.uneven, warn('knownUnevenly', { attribute }))
      : [warn('proxyAlone', { attribute })];
  });
}
