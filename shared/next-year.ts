import { z } from 'zod';
import type { Checked, Estimate, Interval, Ruling } from './estimates';
import type { Unit } from './format';
import type { Audit } from './project';
import { CURRENT_EDITION, type Settings } from './settings';

/** The audit whose settings a project took, as its trail records it. */
export const precedentSchema = z.object({
  projectId: z.string(),
  /** Of its data file. */
  fileName: z.string(),
  sha256: z.string(),
  head: z.object({ entry: z.number(), hash: z.string() }),
  /** How the settings taken differ from its own. */
  changes: z.array(z.string()),
  /** Null unless its labels were asked for. `asDrawn` where they kept their origin, and otherwise they count as supplied. */
  labels: z
    .object({
      carried: z.number(),
      left: z.number(),
      asDrawn: z.boolean(),
      amendments: z.number(),
      readTwice: z.object({ cases: z.number(), agreed: z.number() }).optional(),
    })
    .nullable(),
});

export type Precedent = z.output<typeof precedentSchema>;

/** The same plan, without what was written about the earlier file and its figures. */
export function settingsForNewFile({ settings, population, plan }: Audit): Settings {
  const { organisation, standard, tool, independence, paper, appendices } = settings.narrative;
  const standing = { organisation, standard, tool, independence, paper, appendices };
  return {
    ...settings,
    edition: CURRENT_EDITION,
    // The largest group may be another in the new file.
    attributes: settings.attributes.map((attribute, index) =>
      plan.fixed ? { ...attribute, reference: population.attributes[index].reference } : attribute,
    ),
    narrative: { ...standing, summary: '', limitations: '', response: '' },
  };
}

export interface DatedAudit {
  /** Of the project or the report. */
  name: string;
  dataFile: string;
  period: string;
  rows: number;
  labelled: number;
  /** Of a report. */
  signer: string | null;
}

export interface StatedFinding extends Estimate, Partial<Ruling> {
  modelFree?: Interval;
}

export interface FindingOverTime {
  /** Both null for a figure of the whole audit. */
  attribute: string | null;
  group: string | null;
  /** Its place in the results of a group, or of the audit: "gaps.fpr". */
  figure: string;
  name: string;
  unit: Unit;
  /** Null where that audit has no estimate of it. */
  old: StatedFinding | null;
  new: StatedFinding | null;
  /** New minus old. `clear` where both intervals leave out zero. */
  change: (Checked & { clear: boolean }) | null;
}

export interface AuditComparison {
  old: DatedAudit;
  new: DatedAudit;
  level: number;
  /** The settings that differ. */
  differences: string[];
  cautions: string[];
  findings: FindingOverTime[];
}
