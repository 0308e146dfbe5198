import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './processes.js';
import { build, setUp } from './set-up.js';

// npm runs this after an install, but also for `npm pack` and `npm install -g .` in a clone that has had none.
if (existsSync(join(ROOT, 'node_modules'))) build();
else setUp();
