import { mappingFor } from '../../../shared/outcomes';
import { trueName } from '../../../shared/presentation/terms';
import type { Audit } from '../../../shared/project';

/** An answer that a labeller can give. */
export interface Choice {
  outcome: string;
  label: string;
  /** Null where there are too many classes for a key each. */
  key: string | null;
}

export const COMMAND_KEYS = { notFound: 'x', pending: 'p', skip: 's', undo: 'u' } as const;

const DIGIT_KEYS = '1234567890';

function classKeys(names: readonly string[]): string[] {
  const own = names.map((name) => name.toLowerCase());
  const taken: readonly string[] = Object.values(COMMAND_KEYS);
  // Grades A to G, or digits, are their own keys: pressing 3 to mean the class “2” would invite mistakes.
  if (own.every((key) => /^[a-z\d]$/.test(key) && !taken.includes(key)) && new Set(own).size === own.length)
    return own;
  return names.length > DIGIT_KEYS.length || names.some((name) => /^\d+$/.test(name))
    ? []
    : DIGIT_KEYS.split('');
}

/** Classes come in the order of their names, which says nothing of what the model predicts. */
export function choicesOf({ settings, population }: Audit, of?: string): Choice[] {
  const mapping = mappingFor(settings.mapping, of);
  if (mapping.kind === 'binary') {
    return [
      { outcome: 'positive', label: trueName('positive', mapping), key: 'y' },
      { outcome: 'negative', label: trueName('negative', mapping), key: 'n' },
    ];
  }
  const names = population.classes
    .map(({ name }) => name)
    .sort(new Intl.Collator('en', { numeric: true }).compare);
  const keys = classKeys(names);
  return names.map((name, index) => ({ outcome: name, label: name, key: keys.at(index) ?? null }));
}

const folded = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().trim();

/** The very name first, then names that begin with the text, then those that contain it. */
export function matchingChoices(choices: readonly Choice[], typed: string): Choice[] {
  const wanted = folded(typed);
  const closeness = ({ label }: Choice): number => {
    const name = folded(label);
    return [label === typed.trim(), name === wanted, name.startsWith(wanted), name.includes(wanted)].indexOf(
      true,
    );
  };
  const ranked = choices
    .map((choice) => ({ choice, rank: closeness(choice) }))
    .filter(({ rank }) => rank >= 0);
  return ranked.sort((a, b) => a.rank - b.rank).map(({ choice }) => choice);
}
