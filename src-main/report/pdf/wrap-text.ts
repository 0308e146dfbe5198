const GRAPHEMES = new Intl.Segmenter('en', { granularity: 'grapheme' });

/** Absorbs rounding, so that text fits a column that was measured from it. */
const SLACK = 0.01;

/**
 * Each with the spaces that follow it. A sum such as "(1 / 2) = 0.5" is one word. A line may also end after a hyphen
 * or a slash before a capital, as in a double name, but not within "four-fifths" or the name of a file.
 */
export function wordsOf(text: string): string[] {
  return text.split(/(?<= )(?<![/÷=] )(?![ /÷=] | )|(?<=\p{L}{2}[-/])(?=\p{Lu}\p{L})/u);
}

/** Greedy wrapping that keeps the writer's own line breaks, and breaks a word only when it is wider than a line. */
export function wrapText(text: string, width: number, measure: (text: string) => number): string[] {
  const fits = (part: string, used: number): boolean => used + measure(part.trimEnd()) <= width + SLACK;
  return text.split('\n').flatMap((paragraph) => {
    if (fits(paragraph, 0)) return [paragraph.trimEnd()];
    const parts = wordsOf(paragraph).flatMap((word) =>
      fits(word, 0) ? [word] : Array.from(GRAPHEMES.segment(word), ({ segment }) => segment),
    );
    const lines: string[] = [];
    let line = '';
    let used = 0;
    for (const part of parts) {
      if (line !== '' && part !== ' ' && !fits(part, used)) {
        lines.push(line.trimEnd());
        [line, used] = ['', 0];
      }
      line += part;
      used += measure(part);
    }
    return [...lines, line.trimEnd()];
  });
}
