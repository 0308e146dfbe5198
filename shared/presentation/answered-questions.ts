import { formatCount } from '../format';
import type { AttributeResult } from '../results';
import { headed, paragraph, type Block } from './blocks';
import { leadingGroups } from './compared-gaps';
import { allStatements, answerSentence, byHarm, isAdverse, type GroupAudit, type Placed } from './findings';
import { when } from './tables';
import { questionsOf } from './questions';
import type { Topic } from './questions/topic';

/** One of the auditor's questions, answered for every attribute. */
export interface Answered {
  name: string;
  title: string;
  /** A sentence for each attribute, one chart, and the tables that matter most. */
  body: Block[];
  /** What the body had no room for, and every topic's details. */
  details: Block[];
}

const GROUPS_IN_BODY = 8;

interface Telling {
  audit: GroupAudit;
  /** The attribute of the leading finding, which is told most fully. */
  leading: AttributeResult | undefined;
  /** The summary's sentences. */
  told: readonly string[];
  /** Those of comparisons that show no gap, for which the table is enough. */
  quiet: readonly string[];
}

function isPlain({ parts }: AttributeResult): boolean {
  return parts.length === 1;
}

function bodyOf({ audit, told, quiet }: Telling, topic: Topic, attribute: AttributeResult): Block[] {
  return (topic.body?.({ ...audit, attribute }) ?? []).flatMap((block) => {
    if (block.type !== 'paragraph') return block;
    const opens = (sentence: string): boolean => sentence !== '' && block.text.startsWith(sentence);
    const rest = quiet.some(opens) ? '' : block.text.slice(told.find(opens)?.length).trim();
    return when(rest !== '', paragraph(rest));
  });
}

/** A chart of intervals only draws the table beside it, and a remark is made once, for the leading attribute. */
function isExtra(block: Block, all: readonly Block[]): boolean {
  if (block.type === 'note') return block.tone === 'info';
  return (
    block.type === 'chart' && block.chart.form === 'intervals' && all.some(({ type }) => type === 'table')
  );
}

function answerFor(
  telling: Telling,
  topics: readonly Topic[],
  attribute: AttributeResult,
  own: readonly Placed[],
): Pick<Answered, 'body' | 'details'> {
  const subject = { ...telling.audit, attribute };
  const leads = attribute === telling.leading;
  const shown = leadingGroups(attribute, GROUPS_IN_BODY, (group) =>
    Number(own.some((each) => each.group === group && isAdverse(each))),
  );
  const isCut = shown.groups.length < attribute.groups.length;
  const body: Block[] = [];
  const details: Block[] = [];
  for (const topic of topics) {
    const hasGap = topic.statements?.(subject).some(({ verdict }) => verdict === 'gap') ?? false;
    const isInBody =
      leads || (isPlain(attribute) && (hasGap || (body.length === 0 && topic.question !== 'outcomes')));
    const blocks = isInBody ? bodyOf(telling, topic, shown) : [];
    for (const block of blocks) {
      const isSpareChart = block.type === 'chart' && (!leads || body.some(({ type }) => type === 'chart'));
      if (isExtra(block, blocks) && (isSpareChart || !leads)) continue;
      if (!isSpareChart) body.push(block);
      else if (!isCut) details.push(block);
    }
    if (isCut || !isInBody)
      details.push(
        ...bodyOf(telling, topic, attribute).filter(
          (block, _, all) => !isExtra(block, all) && (isPlain(attribute) || block.type !== 'chart'),
        ),
      );
    details.push(...(topic.details?.(subject) ?? []));
  }
  const cut = `Below are ${GROUPS_IN_BODY} of the ${formatCount(attribute.groups.length - 1)} groups compared: those with an adverse gap first, and then the largest.`;
  return {
    body: [...when(own.length > 0, paragraph(answerSentence(own), isCut && body.length > 0 && cut)), ...body],
    details: headed(`By ${attribute.name}`, details),
  };
}

/** For the report and the terminal. A sentence that the summary has `told` is not told again. */
export function answeredQuestions(audit: GroupAudit, told: readonly string[]): Answered[] {
  const all = allStatements(audit);
  const { attributes } = audit.results;
  const telling = {
    audit,
    leading: byHarm(all).find(({ attribute }) => isPlain(attribute))?.attribute ?? attributes.at(0),
    told,
    quiet: all.filter(({ verdict }) => verdict !== 'gap').map(({ sentence }) => sentence),
  };
  return questionsOf(audit.mapping).map(({ key, name, title, topics }) => {
    const answers = attributes.map((attribute) =>
      answerFor(
        telling,
        topics,
        attribute,
        all.filter((each) => each.attribute === attribute && each.question === key),
      ),
    );
    const overall = topics.flatMap((topic) => topic.overall?.(audit) ?? []);
    const [body, details] = [answers.flatMap((each) => each.body), answers.flatMap((each) => each.details)];
    // With no group compared, the AUC of everybody does not answer this question.
    return key === 'scores' && body.length === 0
      ? { name, title, body, details: [...overall, ...details] }
      : { name, title, body: [...overall, ...body], details };
  });
}
