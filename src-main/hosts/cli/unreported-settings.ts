import type { Warning } from '../../../shared/estimates';
import { warn } from '../../../shared/presentation/warnings';
import type { Mapping } from '../../../shared/settings';

const NAMES = { tiers: 'the tiers', challenger: 'the challenger', otherOutcomes: 'the other outcomes' };

/** An assessment and a replay take the flags of an audit, and have no figures for these. */
export function unreportedSettings(mapping: Mapping): Warning[] {
  if (mapping.kind !== 'binary') return [];
  const settings = Object.entries(NAMES).flatMap(([key, name]) =>
    mapping[key as keyof typeof NAMES] ? name : [],
  );
  return settings.length > 0 ? [warn('onlyInAudit', { settings })] : [];
}
