import type { Assessment } from './assessment';
import type { Warning } from './estimates';
import type { PopulationSummary } from './population';
import type { Attachment, PublicEvidence } from './public-copy';
import type { Results } from './results';
import type { Sensitivity } from './sensitivity';
import type { EditionNumber, Settings } from './settings';
import type { SourceInfo } from './source';
import type { LabelTally, PlanRecord, TrailHead } from './trail';

/** The name of the PDF attachment that holds the evidence. */
export const EVIDENCE_FILE = 'evenhand-evidence.json';

/** Everything that a report says, and exactly what it embeds. It holds no case's data. */
export interface Evidence {
  /** What format 1 lacked is in `editions/edition-1/format-1.ts`. */
  format: 1 | 2;
  software: string;
  edition: EditionNumber;
  createdAt: string;
  projectId: string;
  /** The data is a synthetic sample. */
  synthetic: boolean;
  source: SourceInfo;
  head: TrailHead;
  settings: Settings;
  plan: PlanRecord;
  population: PopulationSummary;
  tally: LabelTally;
  /** All of them: about the file, the labelling and the figures. */
  warnings: Warning[];
  /** Both null for a model with classes. */
  results: Results | null;
  sensitivity: Sensitivity | null;
  /** Null for a binary audit whose labels cannot support one. */
  assessment: Assessment | null;
}

export const SHORTEST_PASSPHRASE = 4;

export interface Signer {
  name: string;
  organisation: string | null;
  issuer: string;
  selfSigned: boolean;
  /** SHA-256 of the certificate. */
  fingerprint: string;
  algorithm: string;
  validFrom: string;
  validTo: string;
}

export interface Signature extends Signer {
  /** By the signer's own clock. */
  signedAt: string | null;
}

export interface Check {
  name:
    'signature' | 'whole-file' | 'evidence' | 'pages' | 'source' | 'project' | 'data' | 'trail' | 'figures';
  passed: boolean;
  message: string;
}

export interface Verification {
  /** Every check passed. */
  valid: boolean;
  checks: Check[];
  /** Checks that could not be made. They neither pass nor fail. */
  unchecked: Omit<Check, 'passed'>[];
  /** The first signer, and the time of that signature. */
  signer: Signer | null;
  signedAt: string | null;
  /** The first signer, and then each whose countersignature holds. */
  signers: Signature[];
  /** About certificates that are weak, or not meant for signing. */
  warnings: string[];
  /** What the checks do not prove. */
  caveats: string[];
  /** Null for a full report. */
  publicCopy: PublicEvidence['publicCopy'] | null;
  /** What the report says it is about. Null unless the signature holds. */
  subject: Pick<Attachment, 'software' | 'createdAt' | 'projectId' | 'source' | 'head'> | null;
}
