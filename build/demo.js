import { COMMAND_LINE, runNode } from './processes.js';
import { setUp } from './set-up.js';

setUp();
process.exitCode = runNode([COMMAND_LINE, 'demo', process.argv.at(2) ?? 'demo-output']);
