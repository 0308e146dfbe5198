import type { EditionNumber } from '../../shared/settings';
import type { Edition } from './edition';
import { EDITION_1 } from './edition-1';
import { EDITION_2, RULES } from './edition-2';

export const EDITION_TABLE: Record<EditionNumber, Edition> = { 1: EDITION_1, 2: EDITION_2 };

/** The queue, the planner and replays compute no figure of a report, so they always follow the newest edition. */
export const CURRENT_RULES = RULES;
