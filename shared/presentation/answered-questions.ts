import { formatCount } from '../format';
import type { AttributeResult, GroupResult } from '../results';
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
  /** A sentence for each attribute, and of each topic one chart and the tables of the plain attributes. */
  body: Block[];
  /** What the body had no room for, and every topic's details. */
  details: Block[];
}

const GROUPS_IN_BODY = 8;

/** A chart of intervals only draws the table beside it. */
function isRedrawn(block: Block, _: number, all: readonly Block[]): boolean {
  return (
    block.type === 'chart' && block.chart.form === 'intervals' && all.some(({ type }) => type === 'table')
  );
}

function answer(
  audit: GroupAudit,
  topics: readonly Topic[],
  all: readonly Placed[],
  told: readonly string[],
): Pick<Answered, 'body' | 'details'> {
  const { attributes } = audit.results;
  const isPlain = ({ parts }: AttributeResult): boolean => parts.length === 1;
  const charted = byHarm(all).find(({ attribute }) => isPlain(attribute))?.attribute ?? attributes.at(0);
  // The table has the same figures, and only a gap is worth a sentence too.
  const needless = [
    ...told,
    ...all.filter(({ verdict }) => verdict !== 'gap').map(({ sentence }) => sentence),
  ];
  const blocksOf = (attribute: AttributeResult, withChart: boolean): Block[] =>
    topics.flatMap((topic) =>
      (topic.body?.({ ...audit, attribute }) ?? []).filter(
        (block, index, own) =>
          (withChart || !isRedrawn(block, index, own)) &&
          !(block.type === 'paragraph' && needless.includes(block.text)),
      ),
    );
  const parts = attributes.map((attribute) => {
    const own = all.filter((each) => each.attribute === attribute);
    const prominence = (group: GroupResult): number =>
      Number(own.some((each) => each.group === group && isAdverse(each)));
    const shown = leadingGroups(attribute, GROUPS_IN_BODY, prominence);
    const isCut = shown.groups.length < attribute.groups.length;
    const blocks = isPlain(attribute) ? blocksOf(shown, attribute === charted) : [];
    const cut = `Below are ${GROUPS_IN_BODY} of the ${formatCount(attribute.groups.length - 1)} groups compared: those with an adverse gap first, and then the largest.`;
    return {
      body: [
        ...when(own.length > 0, paragraph(answerSentence(own), isCut && blocks.length > 0 && cut)),
        ...blocks,
      ],
      details: headed(`By ${attribute.name}`, [
        ...(isCut || !isPlain(attribute) ? blocksOf(attribute, false) : []),
        ...topics.flatMap((topic) => topic.details?.({ ...audit, attribute }) ?? []),
      ]),
    };
  });
  return {
    body: [...topics.flatMap((topic) => topic.overall?.(audit) ?? []), ...parts.flatMap(({ body }) => body)],
    details: parts.flatMap(({ details }) => details),
  };
}

/** For the report and the terminal. A sentence that the summary has `told` is not told again. */
export function answeredQuestions(audit: GroupAudit, told: readonly string[]): Answered[] {
  const all = allStatements(audit);
  return questionsOf(audit.mapping).map(({ key, name, title, topics }) => ({
    name,
    title,
    ...answer(
      audit,
      topics,
      all.filter(({ question }) => question === key),
      told,
    ),
  }));
}
