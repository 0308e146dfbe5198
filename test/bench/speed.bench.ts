// The sampler beside Stan and JAGS, a whole analysis, and the built command line. Flags: --only NAME, of PARTS.
import { parseArgs } from 'node:util';
import { printTargets, type Target } from '../support/bench-output';
import { hasSharedData } from '../support/shared-data';
import { timeAdjusted } from './speed/adjusted';
import { timeGrowth, timeStartUp } from './speed/commands';
import { timeFits } from './speed/fits';
import { raceSamplers } from './speed/samplers';

const PARTS = {
  samplers: hasSharedData && raceSamplers,
  fits: timeFits,
  'start-up': hasSharedData && timeStartUp,
  growth: timeGrowth,
  adjusted: timeAdjusted,
};

const { values } = parseArgs({ options: { only: { type: 'string' } } });

if (!hasSharedData) console.log('The COMPAS data is absent, so all that needs it was skipped.');
const targets: Target[] = [];
for (const [name, run] of Object.entries(PARTS))
  if (run && name === (values.only ?? name)) targets.push(...(await run()));
printTargets(targets);
