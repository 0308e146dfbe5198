import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { forkEngine } from '../../../src-main/hosts/node/node-host';
import { EnginePool } from '../../../src-main/jobs/engine-pool';
import { scratchFolder } from '../../support/scratch';

const ENGINE = `
process.on('message', ({ task }) => {
  if (task === 'pid') process.send({ type: 'done', output: process.pid });
  if (task === 'refuse') process.send({ type: 'failed', failure: { code: 'bad-mapping', message: 'No.', details: { column: 'x' } } });
  if (task === 'die') process.exit(0);
  if (task === 'spin') process.send({ type: 'progress', progress: { stage: 'Spinning', share: 0 } }, () => { for (;;); });
});`;

function startPool(size: number) {
  const entry = join(scratchFolder(), 'engine.cjs');
  writeFileSync(entry, ENGINE);
  const pool = new EnginePool(() => forkEngine(entry), size);
  onTestFinished(() => pool.close());
  const run = (task: string, abort = new AbortController(), report: () => void = () => undefined) =>
    pool.run(task, null as never, { signal: abort.signal, report });
  return { pool, run };
}

describe('the pool of engine processes', () => {
  it('runs jobs in other processes, never more than its size', async () => {
    const { run } = startPool(2);
    const pids = new Set(await Promise.all(Array.from({ length: 8 }, () => run('pid'))));
    expect(pids.size).toBe(2);
    expect(pids).not.toContain(process.pid);
  });

  it('stops a task in this process when it next reports progress, and starts none once closed', async () => {
    const { pool } = startPool(1);
    const [abort, shares] = [new AbortController(), []];
    const count = (_, report) => [0, 0.5, 1].forEach((share) => report({ stage: 'Counting', share }));
    const run = (signal) =>
      pool.runHere({ count }, 'count', null as never, {
        signal,
        report: ({ share }) => shares.push(share) > 1 && abort.abort(),
      });
    await expect(run(abort.signal)).rejects.toMatchObject({ code: 'cancelled' });
    await pool.close();
    await expect(run(new AbortController().signal)).rejects.toMatchObject({ code: 'cancelled' });
    expect(shares).toEqual([0, 0.5]);
  });

  it("keeps an error's code and details, and the process", async () => {
    const { run } = startPool(1);
    const pid = await run('pid');
    await expect(run('refuse')).rejects.toMatchObject({ code: 'bad-mapping', details: { column: 'x' } });
    expect(await run('pid')).toBe(pid);
  });

  it('fails only the job whose engine died, even with exit status 0', async () => {
    const { run } = startPool(1);
    const [dying, waiting] = [run('die'), run('pid')];
    await expect(dying).rejects.toMatchObject({ code: 'engine-stopped' });
    expect(await waiting).toBeTypeOf('number');
  });

  it('cancels a job that will never listen, and one that is still waiting', async () => {
    const { run } = startPool(1);
    const [busy, queued] = [new AbortController(), new AbortController()];
    const spinning = run('spin', busy, () => busy.abort());
    const waiting = run('pid', queued);
    queued.abort();
    await expect(waiting).rejects.toMatchObject({ code: 'cancelled' });
    await expect(spinning).rejects.toMatchObject({ code: 'cancelled' });
    expect(await run('pid')).toBeTypeOf('number');
  });

  it('leaves no process behind when closed', async () => {
    const { pool, run } = startPool(1);
    const pid = (await run('pid')) as number;
    await pool.close();
    expect(() => process.kill(pid, 0)).toThrow('ESRCH');
    await expect(run('pid')).rejects.toMatchObject({ code: 'cancelled' });
  });
});
