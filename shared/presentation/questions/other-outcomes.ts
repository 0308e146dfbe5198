import { countOf, formatCount } from '../../format';
import { mappingFor } from '../../outcomes';
import type { GroupResult } from '../../results';
import { paragraph, tableBlock, type Block } from '../blocks';
import type { Subject } from '../compared-gaps';
import { outcomeText, quoted } from '../terms';
import type { Statement, Topic } from './topic';

type Named = Subject & { name: string };

/** The same attribute and groups, as an audit of each other outcome alone would have them. */
function otherSubjects({ results, attribute, mapping }: Subject): Named[] {
  const shown = new Set(attribute.groups.map(({ name }) => name));
  return (results.otherOutcomes ?? []).flatMap(({ name, ...own }) =>
    own.attributes
      .filter((each) => each.name === attribute.name)
      .map((each) => ({
        name,
        results: { ...own, edition: results.edition, warnings: [] },
        attribute: { ...each, groups: each.groups.filter((group) => shown.has(group.name)) },
        mapping: mappingFor(mapping, name),
      })),
  );
}

/** Statements are ranked and merged by their group, so each is handed back to the main outcome's. */
function restated(statement: Statement, own: Named, main: Subject): Statement {
  const twinIn = ({ attribute }: Subject, group: GroupResult): GroupResult =>
    attribute.groups.find(({ name }) => name === group.name) ?? group;
  const marked = (figure: string): string => `${figure} (${own.name})`;
  const { figure, group, sentence, supersedes, measure } = statement;
  const namesOutcome = [quoted(own.name), own.mapping.event].some((words) => sentence.includes(words));
  return {
    ...statement,
    figure: marked(figure),
    group: twinIn(main, group),
    sentence: namesOutcome ? sentence : `On the outcome ${quoted(own.name)}: ${sentence}`,
    supersedes: supersedes?.map(marked),
    measure: measure && {
      ...measure,
      label: marked(measure.label),
      of: (each) => measure.of(twinIn(own, each)),
    },
  };
}

function tablesOf(blocks: readonly Block[] | undefined, { name }: Named): Block[] {
  return (blocks ?? []).flatMap((block) =>
    block.type === 'table'
      ? tableBlock({ ...block.table, title: `Outcome ${quoted(name)}: ${block.table.title}` })
      : [],
  );
}

/** Tells each other outcome through the topics that need outcomes. Only those with planned findings reach the body. */
export function otherOutcomesTopic(topics: readonly Topic[]): Topic {
  const isPlanned = (topic: Topic, own: Subject): boolean => (topic.statements?.(own).length ?? 0) > 0;
  return {
    question: 'outcomes',
    statements: (subject) =>
      otherSubjects(subject).flatMap((own) =>
        topics.flatMap((topic) => topic.statements?.(own) ?? []).map((each) => restated(each, own, subject)),
      ),
    overall: ({ results, mapping }) =>
      (results.otherOutcomes ?? []).map(({ name, labelled, rows }) => {
        const { event, definition } = mapping.otherOutcomes?.find((other) => other.name === name) ?? {};
        return paragraph(
          `The same predictions were also held against the outcome ${quoted(name)}${event ? `: whether people ${outcomeText('positive', { event })}` : ''}.`,
          definition ? `It is defined as: ${definition.replace(/\.?\s*$/, '.')}` : false,
          `It is known for ${labelled === rows ? 'all' : `${formatCount(labelled)} of`} ${countOf(rows, 'case')}.`,
        );
      }),
    body: (subject) =>
      otherSubjects(subject).flatMap((own) =>
        topics.flatMap((topic) => (isPlanned(topic, own) ? tablesOf(topic.body?.(own), own) : [])),
      ),
    details: (subject) =>
      otherSubjects(subject).flatMap((own) =>
        topics.flatMap((topic) => [
          ...(subject.attribute.name === subject.results.attributes[0].name
            ? tablesOf(topic.overall?.(own), own)
            : []),
          ...(isPlanned(topic, own) ? [] : tablesOf(topic.body?.(own), own)),
          ...tablesOf(topic.details?.(own), own),
        ]),
      ),
  };
}
