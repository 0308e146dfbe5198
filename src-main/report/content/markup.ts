import { Lexer, type MarkedToken, type Token } from 'marked';

export interface Span {
  text: string;
  bold?: boolean;
  slanted?: boolean;
}

/** All that the auditor's markup can become. Whatever else it holds, links and tags too, is printed as it was typed. */
export type Passage =
  | { type: 'heading' | 'paragraph'; spans: Span[] }
  | { type: 'list'; items: { marker: string; passages: Passage[] }[] };

/** The lexer's work grows faster than the text where marks are left open, and it recurses into quotes and lists. */
const MOST_MARKS = 2000;
const DEEPEST = /^(?:[ >]|[-+*] |\d+[.)] ){40}/m;

function spansOf(tokens: readonly Token[], style: Omit<Span, 'text'> = {}): Span[] {
  return (tokens as MarkedToken[]).flatMap((token) => {
    if (token.type === 'strong') return spansOf(token.tokens, { ...style, bold: true });
    if (token.type === 'em') return spansOf(token.tokens, { ...style, slanted: true });
    if (token.type === 'br') return { text: '\n', ...style };
    return { text: token.type === 'escape' ? token.text : token.raw, ...style };
  });
}

function literal(text: string): Passage[] {
  return text
    .split(/\n\s*\n/)
    .flatMap((stretch) => (stretch.trim() ? { type: 'paragraph', spans: [{ text: stretch.trim() }] } : []));
}

function passagesOf(tokens: readonly Token[]): Passage[] {
  return (tokens as MarkedToken[]).flatMap((token): Passage[] => {
    switch (token.type) {
      case 'heading':
      case 'paragraph':
        return [{ type: token.type, spans: spansOf(token.tokens) }];
      case 'text':
        return [{ type: 'paragraph', spans: spansOf(token.tokens ?? [token]) }];
      case 'list': {
        // Each item keeps the number that was typed, since other documents may cite it.
        const items = token.items.map(({ raw, tokens }) => ({
          marker: /^\s*(\d+[.)])/.exec(raw)?.[1] ?? '•',
          passages: passagesOf(tokens),
        }));
        return [{ type: 'list', items }];
      }
      default:
        return literal(token.raw);
    }
  });
}

/** Headings, lists and emphasis, as Markdown has them. */
export function readMarkup(text: string): Passage[] {
  if (text.split(/[*_[<]/).length > MOST_MARKS || DEEPEST.test(text)) return literal(text);
  return passagesOf(new Lexer({ gfm: false }).lex(text));
}
