/** What a lender did with an application. An action that is no decision on it has no side. */
export const ACTIONS: Partial<Record<string, [meaning: string, side?: 'approved' | 'denied']>> = {
  1: ['Loan originated', 'approved'],
  2: ['Approved but not accepted', 'approved'],
  3: ['Denied', 'denied'],
  4: ['Withdrawn by the applicant'],
  5: ['Closed for incompleteness'],
  6: ['Purchased from another lender'],
  7: ['Preapproval denied', 'denied'],
  8: ['Preapproval approved but not accepted', 'approved'],
};

/** The CFPB's forms name it differently. Case, spacing and punctuation do not matter here or below. */
export const ACTION_COLUMNS = ['action_taken', 'action_taken_type', 'action_type'];

/** One column from which an attribute can be read. */
export interface GroupField {
  columns: string[];
  /** Each group with its codes, where the column does not spell it out. */
  groups?: Record<string, (number | string)[]>;
  cuts?: number[];
  unknown: (number | string)[];
}

const FREE_TEXT = 'Free Form Text Only';

/** Each attribute takes the first of its fields that the file has. The derived ones take in the co-applicant. */
export const ATTRIBUTES: { name: string; reference: string; fields: GroupField[] }[] = [
  {
    name: 'race',
    reference: 'White',
    fields: [
      { columns: ['derived_race'], unknown: ['Race Not Available', FREE_TEXT] },
      {
        columns: ['applicant_race_1', 'Race of Applicant or Borrower: 1'],
        groups: {
          'American Indian or Alaska Native': [1],
          Asian: [2, 21, 22, 23, 24, 25, 26, 27],
          'Black or African American': [3],
          'Native Hawaiian or Other Pacific Islander': [4, 41, 42, 43, 44],
          White: [5],
        },
        unknown: [6, 7],
      },
    ],
  },
  {
    name: 'ethnicity',
    reference: 'Not Hispanic or Latino',
    fields: [
      { columns: ['derived_ethnicity'], unknown: ['Ethnicity Not Available', FREE_TEXT] },
      {
        columns: ['applicant_ethnicity_1', 'applicant_ethnicity', 'Ethnicity of Applicant or Borrower: 1'],
        groups: { 'Hispanic or Latino': [1, 11, 12, 13, 14], 'Not Hispanic or Latino': [2] },
        unknown: [3, 4],
      },
    ],
  },
  {
    name: 'sex',
    reference: 'Male',
    fields: [
      { columns: ['derived_sex'], unknown: ['Sex Not Available'] },
      {
        columns: ['applicant_sex', 'Sex of Applicant or Borrower'],
        groups: { Male: [1], Female: [2], 'Both male and female': [6] },
        unknown: [3, 4],
      },
    ],
  },
  {
    name: 'age',
    reference: 'Under 62',
    fields: [
      {
        columns: ['applicant_age_above_62', 'Age of Applicant >= 62'],
        groups: { 'Under 62': ['No'], '62 and over': ['Yes'] },
        unknown: [],
      },
      { columns: ['applicant_age'], cuts: [62], unknown: [] },
    ],
  },
];

/** What stands in place of a number, in the columns that may serve as a score, a control or an amount. */
export const NOT_NUMBERS: [columns: RegExp, codes: (number | string)[]][] = [
  [/^(co)?applicantage$/, [8888, 9999]],
  [/^(co)?applicantcreditscore$/, [1111, 7777, 8888, 9999]],
  [
    /^(ratespread|interestrate|total(loancosts|pointsandfees)|originationcharges|discountpoints|lendercredits|debttoincomeratio|(combined)?loantovalueratio|loanterm|propertyvalue)$/,
    ['Exempt'],
  ],
];
