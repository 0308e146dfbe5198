import { launch } from './launch.js';
import { setUp } from './set-up.js';

setUp();
process.exitCode = await launch(process.argv.slice(2));
