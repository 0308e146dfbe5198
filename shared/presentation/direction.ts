const DIRECTION_CONTROLS = /[\u202A-\u202E\u2066-\u2069]/g;
const QUOTED_NAME = /“[^“”]*”|"[^"]*"/g;
const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;

/**
 * Text as it is safe to draw. A name from a file must not turn the sentence around it backwards, digits and all, so its
 * controls of direction go, as they do in the PDF, and a name that runs from the right does so only inside its quotes.
 */
export function isolateNames(text: string): string {
  const plain = text.replace(DIRECTION_CONTROLS, '');
  if (!RIGHT_TO_LEFT.test(plain)) return plain;
  return plain.replace(QUOTED_NAME, (name) => (RIGHT_TO_LEFT.test(name) ? `\u2066${name}\u2069` : name));
}
