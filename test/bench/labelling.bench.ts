// Labels needed by each strategy for a classifier or a challenger, and whether its figures hold.
// Flags: --part NAME, --scale SHARE (of the runs), and for intervals and settling --file NAME.
import { parseArgs } from 'node:util';
import { hasSharedData } from '../support/shared-data';
import { challenger } from './labelling/challenger';
import { eceBias } from './labelling/ece-bias';
import { intervals } from './labelling/intervals';
import { leastAccurate, otherStrategies } from './labelling/least-accurate';
import { misleading, otherTasks } from './labelling/other-tasks';
import { settling, settlingOthers } from './labelling/settling';
import { speed } from './labelling/speed';

const PARTS: Record<string, (runs: (usual: number) => number, files?: string[]) => void> = {
  worst: leastAccurate,
  strategies: otherStrategies,
  tasks: otherTasks,
  misleading,
  intervals,
  settling,
  questions: settlingOthers,
  ece: eceBias,
  challenger,
  speed,
};

const { values } = parseArgs({
  options: {
    part: { type: 'string', multiple: true, default: Object.keys(PARTS) },
    file: { type: 'string', multiple: true },
    scale: { type: 'string', default: '1' },
  },
});
if (!hasSharedData) throw new Error('Set EVENHAND_DATA to the folder that holds data/multiclass.');
if (!values.part.every((part) => part in PARTS))
  throw new Error(`The parts are ${Object.keys(PARTS).join(', ')}.`);
for (const part of values.part) {
  const before = process.cpuUsage();
  console.log(`\n## ${part}`);
  PARTS[part]((usual) => Math.max(2, Math.round(usual * Number(values.scale))), values.file);
  console.log(`\nCPU time: ${Math.round(process.cpuUsage(before).user / 1e6)} s`);
}
