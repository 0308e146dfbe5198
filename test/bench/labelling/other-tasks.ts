import { classQuestionSchema } from '../../../shared/settings';
import type { SelectorMaker } from '../../../src-main/engines/replay/class-runs';
import { SliceForecast } from '../../../src-main/engines/selection/classes/forecast';
import { goalOf } from '../../../src-main/engines/selection/classes/goal';
import { Availability } from '../../../src-main/engines/selection/classes/availability';
import { classInput, sharedBinaryClasses, syntheticCosts } from '../../support/class-cases';
import { replayOf, selectorOf } from '../../support/class-selectors';
import { byAccuracy, load, SMALL_FILES, SPOILERS } from './files';
import { labelsNeeded, printHead, printRow, shareNeeded, type Runs } from './tables';

/** Random labels read by the default's model, which tells what the choosing adds from what the model does. */
const randomWithModel: SelectorMaker = (input, available) => {
  const goal = goalOf(input.pool, input.question);
  const atStake = available.map((count, cell) =>
    goal.arms.includes(goal.slicing.partOfCell[cell]) ? count : 0,
  );
  const left = new Availability(goal.slicing, atStake);
  const belief = new SliceForecast(input, goal, left);
  return {
    belief,
    choose: (random) => ({ cell: left.takeAny(random), origin: 'random' }),
    observe: (cell, outcome) => belief.observe(cell, outcome),
  };
};

export function otherTasks(runs: Runs): void {
  const files = [
    ...SMALL_FILES.map((file) => ({ name: file, cases: load(file), by: null })),
    ...['adult', 'compas-race'].map((file) => ({
      name: `${file}, by race`,
      cases: sharedBinaryClasses(file, 'lr', 'race'),
      by: 'race',
    })),
  ];
  printHead('Task', 'File', '`random`', 'Random, learned model', '`default`');
  const tasks = [
    'estimate-accuracy',
    'estimate-confusion',
    'least-calibrated',
    'most-costly',
    'compare',
  ] as const;
  for (const task of tasks) {
    for (const { name, cases, by } of files) {
      if (task === 'estimate-confusion' && by) continue;
      // A rule, so that no pair is picked for its result: the slices at the lower and upper quartile.
      const names = byAccuracy(cases, by);
      const [first, second] = [0.25, 0.75].map((share) => names[Math.floor(share * names.length)]);
      const input = classInput(cases, {
        question: classQuestionSchema.parse({ task, by, first, second }),
        options: { costs: syntheticCosts(cases.classes) },
      });
      const count = runs(task.startsWith('estimate') ? 50 : 200);
      const makers = [selectorOf('random'), randomWithModel, selectorOf('default')];
      printRow(`\`${task}\``, name, ...makers.map((maker) => labelsNeeded(replayOf(input, maker, count))));
    }
  }
}

/** The default leans on the stated confidence, so these files take it away or turn it against the truth. */
export function misleading(runs: Runs): void {
  const strategies = ['random', 'thompson', 'default'] as const;
  printHead('File', 'Confidence', ...strategies.map((name) => `\`${name}\``));
  for (const file of ['cifar100', '20news']) {
    for (const [name, spoil] of Object.entries(SPOILERS)) {
      const input = classInput(spoil(load(file)), { question: { task: 'least-accurate', by: null, top: 1 } });
      printRow(
        file,
        name,
        ...strategies.map((each) => shareNeeded(replayOf(input, selectorOf(each), runs(200)))),
      );
    }
  }
}
