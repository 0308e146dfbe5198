import type { Results } from '../results';
import { paragraph, type Block } from './blocks';
import { when } from './tables';

/** How the strata, controls and amounts of these results were compared. Nothing where there are none. */
export function controlMethodBlocks({ attributes }: Results): Block[] {
  const groups = attributes.flatMap((attribute) => attribute.groups);
  const amounts = groups.flatMap((group) => group.amounts ?? []);
  const [byStrata, byControls] = (['within', 'adjusted'] as const).map((how) =>
    groups.some((group) => group[how]),
  );
  const isStratified = byStrata || amounts.some(({ within }) => within);
  const isRegressed = byControls || amounts.some(({ adjusted }) => adjusted);
  const said = paragraph(
    isStratified &&
      'A gap within strata is the mean of the strata’s own gaps, weighted by the group’s share in each, over the strata that hold both groups.',
    byStrata &&
      'Its odds ratio is Mantel and Haenszel’s, with the interval of Robins, Breslow and Greenland.',
    byControls &&
      'A gap in decisions with controls comes from one logistic regression over all of an attribute’s groups: it is the group’s mean prediction, minus that of the same people as members of the reference.',
    amounts.length > 0 &&
      'A gap in an amount is the group’s coefficient by least squares, with HC1 errors, and is judged against that amount’s own tolerance.',
    isRegressed &&
      'Numbers enter a regression as they are, and text as levels. What each control explains is Gelbach’s decomposition, which for decisions is taken along a straight path from the average person.',
    'These intervals are normal approximations with flat priors. A verdict needs the equal of 10 people on each side, and a firm one 30.',
    (isStratified || isRegressed) &&
      '“Within tolerance” is not firm where over a tenth of a group could not be compared, and is withheld where one stratum, or one level of a control, is clearly outside the tolerance.',
  );
  return when(byStrata || byControls || amounts.length > 0, said);
}
