import type { Attribute, ClassMapping, ScoreColumn } from '../../shared/settings';
import type { ColumnProfile, Suggestion } from '../../shared/source';
import { isProbability } from './score-column';
import { wordsOf, yesOrNo } from './values/spelling';

type Test = (profile: ColumnProfile) => boolean;

/** Each list of patterns runs from the surest sign in a column's name to the weakest. */
const NAMES = {
  id: [
    /^id$/,
    /\b(case|application|applicant|loan|person|customer|account|record|row) ?(id|no|number|ref)\b/,
    /\b(id|identifier|uuid|ref|reference|key)$/,
  ],
  score: [
    /^(risk |model |credit )?score$/,
    /\b(p|prob|proba|probability) (1|true|yes)$/,
    /\b(score|prob|proba|probability|pd|fico|decile)\b/,
    /\b(risk|rating|points|band|tier|grade|prediction|pred)\b/,
  ],
  decision: [/\b(decision|predicted|prediction|pred|approved|denied|declined|accepted|flagged)\b/],
  outcome: [
    /\b(outcome|truth|actual|label|target|observed)\b|^y( true)?$/,
    /\byear recid/,
    /recid|reoffend|rearrest|d[eé]fau|repaid|\bpaid\b|charged off|delinq|^(is )?bad( loan| flag| debt)?$/,
  ],
  truth: [/\b(truth|true|actual|label|target|outcome|observed|obs)\b/],
  predicted: [/\b(predicted|prediction|pred)\b/],
  confidence: [/\b(confidence|conf)\b/, /\b(prob|proba|probability|score)\b/],
};
/** In the order in which they are suggested. */
const PROTECTED =
  'race ethnicity ethnic sex sexe gender age religion disability disabled marital nationality origin group'.split(
    ' ',
  );
const MOST_SUGGESTED_GROUPS = 30;
const MOST_SUGGESTED_ATTRIBUTES = 3;
/** The age from which United States credit law treats an applicant as elderly. */
const ELDERLY = 62;

/** A starting point from names and first rows, which the auditor reads back and corrects. */
export function suggestSettings(profiles: readonly ColumnProfile[], rows: number): Suggestion {
  const free = new Set(profiles);
  const take = (patterns: readonly RegExp[], fits: Test): ColumnProfile | null => {
    const found = findNamed([...free], patterns, fits);
    if (found) free.delete(found);
    return found;
  };
  const id = take(NAMES.id, ({ distinct }) => distinct === rows)?.name ?? null;
  const common = { id, missing: [], decimalMark: 'auto' as const };

  const prediction = classPrediction([...free]);
  if (prediction) {
    const truth = take(
      NAMES.truth,
      (profile) => !NAMES.predicted[0].test(spoken(profile)) && !isFraction(profile),
    );
    const mapping: ClassMapping = { kind: 'classes', ...common, prediction, truth: truth?.name ?? null };
    return { mapping, attributes: suggestAttributes([...free]) };
  }
  const outcome = take(
    NAMES.outcome,
    (profile) => profile.distinct <= 2 && !NAMES.decision[0].test(spoken(profile)) && !signOf(profile),
  );
  const score =
    take(NAMES.score, (profile) => profile.numeric && (profile.distinct > 2 || isFraction(profile))) ??
    take(NAMES.score, ({ bands }) => bands.length > 0) ??
    take([/^/], isFraction);
  const decision = take(
    NAMES.decision,
    (profile) =>
      profile.distinct === 2 && (!score || (/\bdecision$/.test(spoken(profile)) && isYesNo(profile))),
  );
  return {
    mapping: {
      kind: 'binary',
      ...common,
      score: score && scoreColumn(score),
      decision: decision && { column: decision.name, positive: null },
      outcome: outcome && { column: outcome.name, positive: null },
      observable: 'all',
      event: 'have the outcome',
    },
    attributes: suggestAttributes([...free]),
  };
}

function findNamed(
  profiles: readonly ColumnProfile[],
  patterns: readonly RegExp[],
  fits: Test,
): ColumnProfile | null {
  const named = patterns.flatMap((pattern) => profiles.filter((profile) => pattern.test(spoken(profile))));
  return named.find(fits) ?? null;
}

/** The word in its name that makes it a protected attribute. */
function signOf({ name }: ColumnProfile): string | undefined {
  return wordsOf(name).find((word) => PROTECTED.includes(word));
}

function spoken({ name }: ColumnProfile): string {
  return wordsOf(name).join(' ');
}

function isYesNo({ values }: ColumnProfile): boolean {
  return values.every(({ value }) => yesOrNo(value) !== null);
}

function inUnitRange({ least, greatest }: ColumnProfile): boolean {
  return least !== null && greatest !== null && isProbability(least) && isProbability(greatest);
}

function isFraction(profile: ColumnProfile): boolean {
  return inUnitRange(profile) && !isYesNo(profile);
}

function scoreColumn(profile: ColumnProfile): ScoreColumn {
  const { name: column, bands, least, greatest } = profile;
  if (inUnitRange(profile)) return { column, scale: 'probability', threshold: 0.5, reversed: false, bands };
  const middle = ((least ?? 0) + (greatest ?? 0)) / 2;
  const rounded = Number((Math.abs(middle) >= 2 ? Math.floor(middle) : middle).toPrecision(2));
  const threshold = bands.length > 0 ? Math.ceil((bands.length + 1) / 2) : rounded;
  return { column, scale: 'points', threshold, reversed: false, bands };
}

/** Three or more classes. Two are better served as a score with a threshold. */
function classPrediction(profiles: readonly ColumnProfile[]): ClassMapping['prediction'] | null {
  const prefixes = profiles
    .filter(inUnitRange)
    .flatMap(
      ({ name }) => /^(?:p|pr|\.?pred|prob|proba|probability|class)(?:[_.: -]+|(?=\d))/i.exec(name) ?? [],
    );
  const prefix = prefixes.find((candidate) => prefixes.filter((other) => other === candidate).length > 2);
  if (prefix) return { form: 'probabilities', prefix };
  const bare = profiles.filter(inUnitRange).map(({ name }) => name);
  const named = profiles.map(({ values }) =>
    bare.filter((name) => values.some(({ value }) => value === name)),
  );
  const columns = named.find(({ length }) => length > 2);
  if (columns) return { form: 'probabilities', prefix: '', columns };
  const predicted = findNamed(
    profiles,
    NAMES.predicted,
    (profile) => profile.distinct > 2 && !isFraction(profile),
  );
  const confidence = findNamed(profiles, NAMES.confidence, isFraction);
  // Without a confidence, a prediction that is a number or a band is likelier a score.
  const isClass = predicted && (confidence ?? (!predicted.numeric && predicted.bands.length === 0));
  return isClass
    ? { form: 'top-class', predicted: predicted.name, confidence: confidence?.name ?? '' }
    : null;
}

function suggestAttributes(profiles: readonly ColumnProfile[]): Attribute[] {
  const isAge = (profile: ColumnProfile): boolean =>
    signOf(profile) === 'age' &&
    profile.distinct > 10 &&
    (profile.least ?? ELDERLY) < ELDERLY &&
    (profile.greatest ?? 0) >= ELDERLY &&
    (profile.greatest ?? 0) < 130;
  const isGrouping = (profile: ColumnProfile): boolean =>
    profile.distinct >= 2 && profile.distinct <= (profile.numeric ? 10 : MOST_SUGGESTED_GROUPS);
  // Groups that the file already has come before a number that must be banded, and each sign is used once.
  const candidates = [...profiles.filter(isGrouping), ...profiles.filter(isAge)];
  return PROTECTED.flatMap((sign) => candidates.find((profile) => signOf(profile) === sign) ?? [])
    .slice(0, MOST_SUGGESTED_ATTRIBUTES)
    .map((profile) => ({
      name: profile.name,
      column: profile.name,
      reference: null,
      renames: [],
      cuts: isAge(profile) ? [ELDERLY] : [],
    }));
}
