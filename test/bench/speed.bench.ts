// The sampler beside Stan and JAGS, and the time of a whole analysis. Flags: --only samplers|fits.
import { parseArgs } from 'node:util';
import { printTargets } from '../support/bench-output';
import { hasSharedData } from '../support/shared-data';
import { timeFits } from './speed/fits';
import { raceSamplers } from './speed/samplers';

const { values } = parseArgs({ options: { only: { type: 'string' } } });

if (!hasSharedData) console.log('The COMPAS data is absent, so Stan, JAGS and one audit were skipped.');
printTargets([
  ...(values.only !== 'fits' && hasSharedData ? raceSamplers() : []),
  ...(values.only !== 'samplers' ? timeFits() : []),
]);
