import { crc32 } from 'node:zlib';
import { scoreRuns } from '../../support/coverage-trials';
import type { Batch } from './batches';
import { keyOf, SCENARIOS } from './scenarios';

process.on('message', (batch: Batch) => {
  const scenario = SCENARIOS.find((candidate) => keyOf(candidate) === keyOf(batch));
  const before = process.cpuUsage();
  // Seeded by name, so that adding a scenario changes no other.
  const scores = scoreRuns(scenario, crc32(keyOf(batch)), batch.firstRun, batch.runs);
  const { user, system } = process.cpuUsage(before);
  process.send({ ...batch, scores, seconds: (user + system) / 1e6 });
});
