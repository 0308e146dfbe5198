import { createHash } from 'node:crypto';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { verifyReport } from '../../../src-main/report/signing/verify-report';
import { connect, type Connection } from '../../../src-main/store/sqlite';
import { startLoanAudit } from '../../support/workbench';

const FIRST_LABEL = `(SELECT min(entry) FROM trail WHERE event LIKE '%"outcome":"positive"%')`;
const EDIT_LABEL = `UPDATE trail SET event = replace(event, '"positive"', '"negative"') WHERE entry = ${FIRST_LABEL}`;

/** Written from the documented recipe, as a careful forger would. */
function rehash(connection: Connection) {
  let previous = '';
  for (const { entry, at, actor, event } of connection
    .prepare('SELECT * FROM trail ORDER BY entry')
    .all() as never[]) {
    previous = createHash('sha256')
      .update(JSON.stringify([previous, entry, at, actor]) + event)
      .digest('hex');
    connection.prepare('UPDATE trail SET hash = ? WHERE entry = ?').run(previous, entry);
  }
}

it('recomputes a report from its project, and names each kind of tampering', async () => {
  const { workbench, project, folder, file: data, labelNext, amend, audit } = await startLoanAudit();
  const labelled = await labelNext(15);
  const file = join(folder, 'report.pdf');
  const identity = { file: join(folder, 'me.p12'), passphrase: 'correct horse' };
  await workbench.call('identity.create', { ...identity, name: 'Audit Office' });
  await workbench.call('report.write', { project, file, identity });

  await labelNext(5);
  await workbench.call('labels.undo', { project });
  await amend({ analysis: { method: 'counts', tolerance: 0.1 } });
  const { valid, checks, subject } = await workbench.call('report.verify', { file, project });
  expect(valid).toBe(true);
  expect(checks.at(-1)).toMatchObject({ name: 'figures', message: expect.stringContaining('identical') });
  expect(subject?.source.sha256).toBe(createHash('sha256').update(readFileSync(data)).digest('hex'));

  let copies = 0;
  const tampered = (sql: string, afterwards: (connection: Connection) => void = () => undefined) => {
    const copy = join(folder, `copy-${copies++}.evenhand`);
    copyFileSync(project, copy);
    const connection = connect(copy, { create: false });
    expect(() => connection.exec('DELETE FROM trail')).toThrow('append-only');
    connection.exec(`DROP TRIGGER trail_is_never_edited; DROP TRIGGER trail_is_never_cut; ${sql}`);
    afterwards(connection);
    connection.close();
    return copy;
  };
  const faults = async (other: string) => {
    const verification = await workbench.call('report.verify', { file, project: other });
    expect(verification.valid).toBe(false);
    return verification.checks
      .filter(({ passed }) => !passed)
      .map(({ name, message }) => `${name}: ${message}`);
  };
  const named = (pattern: RegExp) => [expect.stringMatching(pattern)];

  const edited = tampered(EDIT_LABEL);
  expect(await faults(edited)).toEqual(named(/^trail: Entry \d+ of the trail, a label or skip, was edited/));
  expect(await faults(tampered(EDIT_LABEL, rehash))).toEqual(named(/^trail: The trail was rewritten/));
  expect(await faults(tampered('DELETE FROM trail WHERE entry = 7'))).toEqual(
    named(/^trail: Entry 7 was removed/),
  );
  expect(await faults(tampered('DELETE FROM trail WHERE entry > 9'))).toEqual(named(/^trail: .* stops at 9/));
  expect(await faults(tampered('DELETE FROM trail WHERE entry = 1'))).toEqual(named(/lost its first entry/));
  const rescored = tampered(
    `UPDATE cells SET texts = json_set(texts, '$[5]', '0.999') WHERE column_number = 3`,
  );
  expect(await faults(rescored)).toEqual(named(/^data: .* the column "risk"/));

  const twin = join(folder, 'twin.evenhand');
  await workbench.call('project.create', { project: twin, file: data });
  await workbench.call('settings.save', {
    project: twin,
    settings: (await audit()).settings,
    replaces: null,
  });
  expect(await faults(twin)).toEqual(named(/^project: This is another project's file/));

  // A tampered project still opens, says so, and can be neither added to nor signed.
  const { warnings } = await workbench.call('results.fairness', { project: edited });
  expect(warnings[0].code).toBe('broken-trail');
  await expect(workbench.call('labels.next', { project: edited, count: 9 })).rejects.toMatchObject({
    code: 'damaged-project',
  });
  for (const copy of [edited, rescored]) {
    const signing = workbench.call('report.write', {
      project: copy,
      file: join(folder, 'forged.pdf'),
      identity,
    });
    await expect(signing).rejects.toMatchObject({ code: 'damaged-project' });
  }

  const evidence = (await verifyReport(readFileSync(file))).contents?.evidence;
  if (!evidence?.results) throw new Error('The report embeds no results');
  for (const { id } of labelled) expect(JSON.stringify(evidence)).not.toContain(id);
  for (const stored of [project, file, identity.file])
    expect(readFileSync(stored).includes(identity.passphrase)).toBe(false);
});
