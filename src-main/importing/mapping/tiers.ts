import { countOf, formatExact } from '../../../shared/format';
import { quoted } from '../../../shared/presentation/file-text';
import type { BinaryMapping } from '../../../shared/settings';
import { tierScores, tiersOf, type Tiers } from '../../../shared/tiers';
import { settingError } from '../columns';
import { fold } from '../values/spelling';
import type { Pass } from './waterfall';

const MOST_TIERS = 20;

function checkTiers({ score, tiers = [], tierNames = [] }: BinaryMapping): void {
  if (!score && tiers.length + tierNames.length > 0)
    throw settingError('tiers', 'Tiers are cut from a score. Choose its column, or take the tiers away.');
  if (tiers.length >= MOST_TIERS)
    throw settingError(
      'tiers',
      `There can be at most ${MOST_TIERS} tiers, and these cuts make ${tiers.length + 1}. Give fewer.`,
    );
  const fall = tiers.findIndex((cut, index) => index > 0 && cut <= tiers[index - 1]);
  if (fall >= 0)
    throw settingError(
      'tiers',
      `The tiers are out of order: the cut at ${formatExact(tiers[fall])} follows the one at ${formatExact(tiers[fall - 1])}. List each cut once, from the lowest score to the highest, and the names in the same order.`,
    );
  if (tierNames.length === 0) return;
  if (tiers.length === 0)
    throw settingError(
      'tiers',
      'The tiers have names but no cuts. Give the score at which each tier after the first starts.',
    );
  if (tierNames.length !== tiers.length + 1)
    throw settingError(
      'tierNames',
      `${countOf(tiers.length, 'cut makes', 'cuts make')} ${tiers.length + 1} tiers, but there ${tierNames.length === 1 ? 'is' : 'are'} ${countOf(tierNames.length, 'name')}. Name every tier, starting with the one below the first cut.`,
    );
  const repeated = tierNames.find((name, index) => tierNames.map(fold).indexOf(fold(name)) < index);
  if (repeated)
    throw settingError('tierNames', `Two tiers are named ${quoted(repeated)}. Give each its own name.`);
}

/** The tiers with the analysed rows in each. A cut that leaves one empty is nearly always in the wrong unit. */
export function readTiers(
  { mapping, waterfall }: Pass<BinaryMapping>,
  scores: Float64Array | undefined,
): (Tiers & { rows: number[] }) | undefined {
  checkTiers(mapping);
  const tiers = tiersOf(mapping);
  if (!tiers || !scores) return undefined;
  const { cuts, names } = tiers;
  const rows = names.map((_, tier) => {
    const [start, end] = [cuts[tier - 1] ?? -Infinity, cuts[tier] ?? Infinity];
    return waterfall.count((row) => scores[row] >= start && scores[row] < end);
  });
  const empty = rows.indexOf(0);
  if (empty < 0 || !mapping.tiers?.length || rows.every((count) => count === 0)) return { ...tiers, rows };
  const present = scores.filter((_, row) => waterfall.analysed[row]).sort();
  const range = mapping.tierNames?.length ? ` (${tierScores(mapping, cuts)[empty].toLowerCase()})` : '';
  throw settingError(
    'tiers',
    `The tier ${quoted(names[empty])}${range} is empty: nobody has such a score. The scores run from ${formatExact(present[0])} to ${formatExact(present[present.length - 1])}. Move or remove its cut.`,
  );
}
