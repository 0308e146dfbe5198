import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, watch } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import type { MethodName, ParamsInput, Result } from '../../shared/methods';
import { ROUTES, TOKEN_PARAMETER } from '../../shared/transport';
import { verifyReport } from '../../src-main/report/signing/verify-report';
import { Random } from '../../src-main/stats/random';
import { findDataFault, readProject } from '../../src-main/workbench/project/project-reader';
import { COMMAND_LINE } from '../support/command-line';
import { writeLoanFile } from '../support/loan-file';
import { scratchFolder } from '../support/scratch';
import { startServing } from '../support/serving';
import { startLoanAudit } from '../support/workbench';

const KILLS = { importing: 25, labelling: 60, exporting: 15 };
const PATIENCE_MS = 600_000;

type Call = <Name extends MethodName>(method: Name, params: ParamsInput<Name>) => Promise<Result<Name>>;

/** Starts the built app, sets it to `work`, and kills it and its engines without warning once `moment` has come. */
async function killDuring(
  folder: string,
  work: (call: Call) => Promise<unknown>,
  moment: () => Promise<unknown>,
) {
  const app = await startServing(process.execPath, [COMMAND_LINE, 'serve'], {
    detached: true,
    env: { ...process.env, EVENHAND_HOME: join(folder, 'home') },
  });
  const url = new URL(app.url);
  const call: Call = async (method, params) => {
    const response = await fetch(url.origin + ROUTES.call, {
      method: 'POST',
      headers: { Authorization: `Bearer ${url.searchParams.get(TOKEN_PARAMETER)}`, Origin: url.origin },
      body: JSON.stringify({ id: randomUUID(), method, params }),
    });
    const reply = await response.json();
    expect(reply.error).toBeUndefined();
    return reply.value;
  };
  const awaited = moment();
  // A lost connection is a TypeError. Anything else is a failure.
  const working = work(call).catch((error) => expect(error).toBeInstanceOf(TypeError));
  try {
    await Promise.race([awaited, working]);
  } finally {
    process.kill(-app.pid, 'SIGKILL');
    await app.stop();
  }
  await working;
}

/** A random time after the first byte is written, since a kill before that proves nothing. */
async function whileWriting(folder: string, name: RegExp, withinMs: number, random: Random) {
  await new Promise<void>((resolve) => {
    const watcher = watch(folder, (_, changed) => {
      if (!name.test(changed ?? '')) return;
      watcher.close();
      resolve();
    }).unref();
  });
  const delay = Math.floor(withinMs * random.uniform());
  if (delay > 0) await sleep(delay);
}

describe.skipIf(process.platform === 'win32')('killed at random moments', { timeout: PATIENCE_MS }, () => {
  it('an import leaves a whole project or none', async () => {
    const folder = scratchFolder();
    const [file, project] = [join(folder, 'loans.csv'), join(folder, 'p.evenhand')];
    writeLoanFile(file, 30_000);
    const random = new Random(1);
    let interrupted = 0;
    for (let kill = 0; kill < KILLS.importing; kill++) {
      await killDuring(
        folder,
        (call) => call('project.create', { project, file }),
        () => whileWriting(folder, /partial/, 600, random),
      );
      if (existsSync(project))
        expect(
          await readProject(project, (contents) => [contents.rows.rows, findDataFault(contents)]),
        ).toEqual([30_000, null]);
      else interrupted++;
      rmSync(project, { force: true });
    }
    expect(interrupted).toBeGreaterThan(0);
  });

  it('labelling loses no acknowledged label', async () => {
    const { folder, project, workbench, outcomeOf } = await startLoanAudit({ rows: 20_000 });
    await workbench.close();
    const random = new Random(2);
    const acknowledged: number[] = [];
    const labelOn = async (call: Call) => {
      for (;;) {
        const [{ row }] = await call('labels.next', { project, count: 1 });
        await call('labels.record', { project, row, outcome: outcomeOf(row) });
        acknowledged.push(row);
      }
    };
    for (let kill = 0; kill < KILLS.labelling; kill++) {
      await killDuring(folder, labelOn, () => whileWriting(folder, /-journal$/, 120, random));
      await readProject(project, ({ history }) => {
        expect(history.fault).toBeNull();
        const answers = acknowledged.map((row) => history.answers.get(row)?.answer);
        expect(answers).toMatchObject(acknowledged.map((row) => ({ outcome: outcomeOf(row) })));
      });
    }
    expect(acknowledged.length).toBeGreaterThan(0);
  });

  it('an export leaves a report that verifies or none, and the next opening tidies up', async () => {
    const { folder, project, workbench } = await startLoanAudit();
    const file = join(folder, 'report.pdf');
    const identity = { file: join(folder, 'me.p12'), passphrase: 'correct horse' };
    await workbench.call('identity.create', { ...identity, name: 'Audit Office' });
    const random = new Random(3);
    for (let kill = 0; kill < KILLS.exporting; kill++) {
      await killDuring(
        folder,
        (call) => call('report.write', { project, file, identity }),
        () => whileWriting(folder, /partial/, 10, random),
      );
      if (existsSync(file)) expect((await verifyReport(readFileSync(file))).verification.valid).toBe(true);
      rmSync(file, { force: true });
      await workbench.call('project.open', { project });
      expect(readdirSync(folder).filter((name) => name.includes('partial'))).toEqual([]);
    }
  });
});
