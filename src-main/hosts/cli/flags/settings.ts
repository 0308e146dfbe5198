import {
  classQuestionSchema,
  type Analysis,
  type Question,
  type Settings,
  type SettingsInput,
} from '../../../../shared/settings';
import type { ReadOptions } from '../../../../shared/source';
import { checked } from '../../../workbench/checked';
import type { Flags } from './definitions';
import { attributesFrom, exclusionFrom, intersectionFrom } from './groups';
import { mappingFrom, type Columns } from './mapping';
import { given, usageError } from './values';

export function readOptionsFrom({ sheet, separator, encoding, headerLine }: Flags): Partial<ReadOptions> {
  return given({ sheet, separator, encoding, headerLine });
}

export function analysisFrom({
  method,
  scope,
  tolerance,
  level,
  priorScale,
  seed,
}: Flags): Partial<Analysis> {
  return given({ method, scope, tolerance, level, priorScale, seed });
}

export function questionFrom({ task, by, top, compare }: Flags): Question | undefined {
  if (task === undefined && compare === undefined) {
    if ((by ?? top) !== undefined)
      throw usageError('--by and --top belong to a question. Name it with --task.');
    return undefined;
  }
  if (task === 'fairness') return { task };
  if ((task ?? 'compare') !== 'compare') return checked(classQuestionSchema, { task, by, top });
  if (compare?.length !== 2)
    throw usageError('A comparison needs two classes or groups. Give --compare twice.');
  return { task: 'compare', by: by ?? null, first: compare[0], second: compare[1] };
}

/** The flags laid over `base`, the project's present settings. A repeatable flag replaces its whole list. */
export async function settingsFrom(
  flags: Flags,
  base: Settings | null,
  columns: Columns,
): Promise<SettingsInput> {
  const { system, period, outcomeDefinition, bins, prior, strength, askBothSides } = flags;
  const { organisation, summary, limitations, response, paper } = flags;
  const attributes = attributesFrom(flags, base?.attributes ?? [], columns.names);
  const stillWhole = (parts: string[]): boolean =>
    parts.every((part) => attributes.some(({ name }) => name === part));
  const labelling = {
    visibleColumns: flags.show,
    question: questionFrom(flags),
    strategy: flags.strategy,
    askBothSides,
  };
  return {
    edition: base?.edition,
    mapping: await mappingFrom(flags, base?.mapping ?? null, columns),
    attributes,
    intersections:
      flags.intersect?.map((argument) => intersectionFrom(argument, attributes)) ??
      base?.intersections.filter(stillWhole),
    exclusions: flags.exclude?.map((argument) => exclusionFrom(argument, columns.names)) ?? base?.exclusions,
    plan: {
      ...base?.plan,
      ...given({
        system,
        period,
        outcomeDefinition,
        primaryFigures: flags.primary,
        labelBudget: flags.budget,
      }),
    },
    analysis: { ...base?.analysis, ...analysisFrom(flags) },
    assessment: { ...base?.assessment, ...given({ bins, prior, strength }) },
    labelling: { ...base?.labelling, ...given(labelling) },
    narrative: { ...base?.narrative, ...given({ organisation, summary, limitations, response, paper }) },
  };
}
