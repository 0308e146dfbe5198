import { unreadable } from '../file-errors';
import { checkRowLength } from '../limits';

const DEEPEST_NESTING = 100;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const STRING_OR_PYTHON_WORD = /"[^"\\]*(?:\\.[^"\\]*)*"|(NaN|-?Infinity)/g;
/** A whole object on one line with nothing nested in it, as most records are. */
const FLAT_RECORD = /\{[^"{}[\]\r\n]*(?:"[^"\\\r\n]*"[^"{}[\]\r\n]*){0,500}\}/y;
const [QUOTE, BACKSLASH, LINE_FEED, RETURN] = Array.from('"\\\n\r', (character) => character.charCodeAt(0));

export interface JsonRecord {
  line: number;
  value: object;
}

interface RecordText {
  line: number;
  text: string;
}

/** `wrapped`: the records are the members of one array. */
export async function* jsonRecords(
  chunks: AsyncIterable<string>,
  wrapped: boolean,
): AsyncGenerator<JsonRecord[]> {
  const cutter = new RecordCutter(wrapped ? 1 : 0);
  for await (const chunk of chunks) yield parseRecords(cutter.cut(chunk));
  cutter.finish();
}

/** Cuts the text where brackets balance, and leaves the rest to JSON.parse. */
class RecordCutter {
  private depth = 0;
  private line = 1;
  private firstLine = 1;
  private previous = 0;
  private inString = false;
  private escaped = false;
  /** The rest of the line is a comment, or the fence around a block of Markdown. */
  private inRemark = false;
  private pending = '';

  /** `outside` is the depth between records. */
  constructor(private readonly outside: number) {}

  cut(chunk: string): RecordText[] {
    const records: RecordText[] = [];
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      const code = chunk.charCodeAt(at);
      if (code === RETURN || (code === LINE_FEED && this.previous !== RETURN)) {
        if (this.inString) throw notJson(this.firstLine);
        this.line++;
        this.inRemark = false;
      } else if (this.inRemark || (this.depth <= this.outside && '#/`'.includes(chunk[at]))) {
        this.inRemark = true;
      } else if (this.inString) {
        this.inString = this.escaped || code !== QUOTE;
        this.escaped = !this.escaped && code === BACKSLASH;
      } else if (this.depth === this.outside && startsFlatRecord(chunk, at)) {
        records.push({ line: this.line, text: chunk.slice(at, FLAT_RECORD.lastIndex) });
        at = FLAT_RECORD.lastIndex - 1;
      } else if (isOpening(code)) {
        if (this.depth++ === this.outside) [start, this.firstLine] = [at, this.line];
        if (this.depth > DEEPEST_NESTING) throw notJson(this.firstLine);
      } else if (isClosing(code) && this.depth > 0) {
        if (--this.depth === this.outside) {
          records.push({ line: this.firstLine, text: this.pending + chunk.slice(start, at + 1) });
          this.pending = '';
        }
      } else if (this.depth > this.outside) {
        this.inString = code === QUOTE;
      } else if (code > 32 && !',\uFEFF'.includes(chunk[at])) {
        throw notJson(this.line);
      }
      this.previous = code;
    }
    if (this.depth > this.outside) this.pending += chunk.slice(start);
    checkRowLength(this.pending.length, this.firstLine);
    return records;
  }

  finish(): void {
    if (this.depth > 0) throw notJson(this.depth > this.outside ? this.firstLine : this.line);
  }
}

/** If so, it ends at `FLAT_RECORD.lastIndex`. */
function startsFlatRecord(chunk: string, at: number): boolean {
  FLAT_RECORD.lastIndex = at;
  return FLAT_RECORD.test(chunk);
}

/** [ and {, like ] and }, differ in one bit. */
function isOpening(code: number): boolean {
  return (code | 32) === 123;
}

function isClosing(code: number): boolean {
  return (code | 32) === 125;
}

/** Together, which is quicker than one by one. */
function parseRecords(records: readonly RecordText[]): JsonRecord[] {
  const values = parseLeniently(`[${records.map(({ text }) => text).join()}]`) as object[] | null;
  if (values) return records.map(({ line }, index) => ({ line, value: values[index] }));
  const faulty = records.find(({ text }) => !parseLeniently(text)) ?? records[0];
  throw notJson(faulty.line);
}

function parseLeniently(text: string): unknown {
  // A double would round an identifier of 16 digits or more.
  const exact = /[:,[]\s*-?\d{16}/.test(text)
    ? text.replace(STRING_OR_NUMBER, (token) => (/^-?\d{16,}$/.test(token) ? `"${token}"` : token))
    : text;
  // Python writes NaN for a missing number, though JSON has no such word.
  const valid = /NaN|Infinity/.test(exact)
    ? exact.replace(STRING_OR_PYTHON_WORD, (token, word?: string) => (word ? `"${word}"` : token))
    : exact;
  try {
    return JSON.parse(valid);
  } catch {
    return null;
  }
}

function notJson(line: number): Error {
  return unreadable(
    `The record on line ${line} is not valid JSON, or is cut short. Correct or remove it, or export the file again.`,
    { line },
  );
}
