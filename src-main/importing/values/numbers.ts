export type DecimalMark = 'point' | 'comma';

const PLAIN = /^-?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?$/;
const PLAIN_WITH_COMMA = /^-?\d+(?:,\d+)?$/;
/** Whole digits are ungrouped, in threes, or in the Indian manner (12,34,567). */
const FORMS: Record<DecimalMark, RegExp> = {
  point: /^(\d*|[1-9]\d{0,2}(?:[, '’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d*))?(?:e([-+]?\d{1,3}))?$/i,
  comma: /^(\d*|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,(\d*))?(?:e([-+]?\d{1,3}))?$/i,
};
const CURRENCY = /^(?:US|[ACR])?\p{Sc} ?| ?\p{Sc}$|^(?:USD|EUR|GBP|CHF) ?| ?(?:USD|EUR|GBP|CHF)$/u;
const LONGEST_NUMBER = 400;
const COMMA = 0x2c;
const POINT = 0x2e;
const ZERO = 0x30;

/** NaN unless the text is a finite number under that decimal mark. 12.5% is 0.125. */
export function parseNumber(text: string, mark: DecimalMark): number {
  if (text === '' || text.length > LONGEST_NUMBER) return NaN;
  let value = shortDecimal(text, mark === 'point' ? POINT : COMMA);
  if (!Number.isNaN(value)) return value;
  if (mark === 'point' && PLAIN.test(text)) value = Number(text);
  else if (mark === 'comma' && PLAIN_WITH_COMMA.test(text)) value = Number(text.replace(',', '.'));
  else value = parseFormatted(text, mark);
  return Number.isFinite(value) ? value : NaN;
}

/**
 * Digits with at most one mark among them, as nearly every cell is; else NaN. Up to 15 digits and their power of ten are
 * both exact, so the one division rounds as `Number` does, in a quarter of the time.
 */
function shortDecimal(text: string, mark: number): number {
  if (text.length > 15) return NaN;
  let digits = 0;
  let divisor = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= ZERO && code <= ZERO + 9) {
      digits = digits * 10 + (code - ZERO);
      divisor *= 10;
    } else if (code === mark && divisor === 0 && at > 0) divisor = 1;
    else return NaN;
  }
  return divisor > 0 ? digits / divisor : digits;
}

export function isNumber(text: string): boolean {
  return !Number.isNaN(parseNumber(text, 'point')) || !Number.isNaN(parseNumber(text, 'comma'));
}

function parseFormatted(text: string, mark: DecimalMark): number {
  const written = text
    .normalize('NFKC')
    .trim()
    .replace(/^="(.*)"$|^'/, '$1')
    .replace(/[\u2212\u2013]/, '-')
    .replace(CURRENCY, '');
  // Accountants write a negative number as (5) or 5-.
  const negative = /^\((.*)\)$|^- ?(.*)$|^(.*)-$/.exec(written);
  const unsigned = negative ? (negative[1] ?? negative[2] ?? negative[3]) : written.replace(/^\+/, '');
  const digits = unsigned.replace(/ ?%$|^%/, '');
  const parts = FORMS[mark].exec(digits.replace(CURRENCY, ''));
  if (!parts) return NaN;
  const [, whole, fraction = '', exponent = '0'] = parts;
  if (whole === '' && fraction === '') return NaN;
  // Moving the exponent is exact where dividing by 100 is not, which matters on a threshold.
  const power = Number(exponent) - (digits === unsigned ? 0 : 2);
  return Number(`${negative ? '-' : ''}${whole.replace(/\D/g, '')}.${fraction}e${power}`);
}
