/** Synthetic applications: action, race, ethnicity, sex, age and credit score. */
const APPLICANTS = [
  [1, 5, 2, 1, 34, 702],
  [2, 5, 2, 1, 70, 7777],
  [3, 5, 12, 2, 62, 610],
  [4, 5, 2, 2, 41, 8888],
  [8, 22, 2, 2, 29, 715],
  [7, 3, 1, 1, 55, 598],
  [3, 3, 2, 2, 47, 1111],
  [1, 6, 3, 3, 8888, 744],
  [6, 7, 4, 4, 8888, 8888],
];

function lines(width: number, first: string, places: readonly number[]): string[] {
  return APPLICANTS.map((values) => {
    const cells = [first, 'LEI0000000000000000X', ...new Array<string>(width - 2).fill('NA')];
    places.forEach((place, at) => (cells[place - 1] = String(values[at])));
    return cells.join('|');
  });
}

// The places are the field numbers of the CFPB's specifications, and owe nothing to our lists of names.
export const FILED_REGISTER = [
  '1|Example Bank, N.A.|2023|4|A. Person|555-555-0100|a@example.com|1 Main St|Town|TX|75001|9|9|00-0000000|LEI0000000000000000X',
  ...lines(110, '2', [11, 33, 19, 51, 55, 62]),
].join('\r\n');

export const MODIFIED_REGISTER = lines(85, '2023', [9, 25, 13, 37, 41]).join('\n');
