import { commonest } from '../header';

// The order of the fields is that of the CFPB's specifications for 2018 onwards. The names are those of its modified LAR,
// with the fields that it withholds named in the same manner.

function numbered(name: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => `${name}_${index + 1}`);
}

/** The applicant's fields, and then the same of the co-applicant. */
function ofBoth(...names: string[]): string[] {
  return ['applicant', 'co_applicant'].flatMap((person) => names.map((name) => `${person}_${name}`));
}

const words = (text: string): string[] => text.split(/\s+/);

const LOAN = words(
  'loan_type loan_purpose preapproval construction_method occupancy_type loan_amount action_taken',
);
const STATUS = words('income purchaser_type rate_spread hoepa_status lien_status');
const TERMS = words(`total_loan_costs total_points_and_fees origination_charges discount_points lender_credits
  interest_rate prepayment_penalty_term debt_to_income_ratio combined_loan_to_value_ratio loan_term intro_rate_period
  balloon_payment interest_only_payment negative_amortization other_non_amortizing_features property_value
  manufactured_home_secured_property_type manufactured_home_land_property_interest total_units
  multifamily_affordable_units submission_of_application initially_payable_to_institution`);
const PURPOSE = words('reverse_mortgage open_end_line_of_credit business_or_commercial_purpose');

/** A register as a lender files it. */
const FILED_FIELDS = [
  ...words('record_identifier lei uli application_date'),
  ...LOAN,
  ...words('action_taken_date street_address city state_code zip_code county_code census_tract'),
  ...ofBoth(...numbered('ethnicity', 5), 'ethnicity_other'),
  ...ofBoth('ethnicity_observed'),
  ...ofBoth(...numbered('race', 5), 'race_tribe', 'race_other_asian', 'race_other_pacific_islander'),
  ...['race_observed', 'sex', 'sex_observed', 'age'].flatMap((name) => ofBoth(name)),
  ...STATUS,
  ...ofBoth('credit_score'),
  ...ofBoth('credit_scoring_model', 'credit_scoring_model_other'),
  ...numbered('denial_reason', 4),
  'denial_reason_other',
  ...TERMS,
  'nmlsr_identifier',
  ...['aus', 'aus_result'].flatMap((name) => [...numbered(name, 5), `${name}_other`]),
  ...PURPOSE,
];

/** The modified LAR, which the CFPB publishes for each lender with or without a header. */
const MODIFIED_FIELDS = [
  ...words('activity_year lei'),
  ...LOAN,
  ...words('state_code county_code census_tract'),
  ...ofBoth(...numbered('ethnicity', 5)),
  ...ofBoth('ethnicity_observed'),
  ...ofBoth(...numbered('race', 5)),
  ...['race_observed', 'sex', 'sex_observed'].flatMap((name) => ofBoth(name)),
  ...ofBoth('age', 'age_above_62'),
  ...STATUS,
  ...ofBoth('credit_scoring_model'),
  ...numbered('denial_reason', 4),
  ...TERMS,
  ...numbered('aus', 5),
  ...PURPOSE,
];

/** A row starts with the record type 2, or with the year, and then the lender's 20-character identifier. */
function isRecord([first, lei = '']: readonly string[]): boolean {
  return /^(2|20\d\d)$/.test(first) && /^[A-Z\d]{20}$/i.test(lei);
}

/**
 * For the first rows of a register with no header: how many describe the lender, and the fields' names if their number is
 * that of a known form. Null for any other file.
 */
export function bareRegister(rows: readonly string[][]): { transmittal: number; names?: string[] } | null {
  const transmittal = Number(rows[0][0] === '1' && /^20\d\d$/.test(rows[0][2] ?? ''));
  const records = rows.slice(transmittal);
  if (records.length === 0 || !isRecord(records[0]) || records.filter(isRecord).length * 2 < records.length)
    return null;
  const width = commonest(records.map(({ length }) => length));
  const names = [FILED_FIELDS, MODIFIED_FIELDS].find(({ length }) => length === width);
  return names || transmittal ? { transmittal, names } : null;
}
