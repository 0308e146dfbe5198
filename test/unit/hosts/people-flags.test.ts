import { expect, it } from 'vitest';
import { settingsSchema, type Settings } from '../../../shared/settings';
import { withCleared } from '../../../src-main/hosts/cli/flags/clear';
import type { Flags } from '../../../src-main/hosts/cli/flags/definitions';
import { settingsFrom } from '../../../src-main/hosts/cli/flags/settings';
import { unreportedSettings } from '../../../src-main/hosts/cli/unreported-settings';

const names = ['denied', 'race', 'pr_a', 'pr_b', 'w', 'who'];
const read = (flags: object, base: Settings | null = null) =>
  settingsFrom(flags as Flags, base, { names, describeScore: () => Promise.reject(new Error('no score')) });
const MODEL = { decision: ['denied'], favourable: 'negative' };
const proxyFor = (name: string) => ({ group: [`${name}=A`], proxy: [`${name}=A=pr_a`, `${name}=B=pr_b`] });

it('reads known groups only from a column of the attribute’s name', async () => {
  const known = async (flags: object) => (await read({ ...MODEL, ...flags })).attributes[0].proxy?.known;
  expect(await known(proxyFor('origin'))).toBe('none');
  expect(await known(proxyFor('race'))).toBe('some');
  expect(await known({ ...proxyFor('race'), knownAtRandom: true })).toBe('random');
  await expect(known({ ...proxyFor('origin'), knownAtRandom: true })).rejects.toThrow(/own column/);
  await expect(known({ proxy: ['race=pr_a'] })).rejects.toThrow(/an attribute, a group and a column/);
});

it('keeps a proxy, weights and persons through an amendment, until they are cleared', async () => {
  const base = await read({
    ...MODEL,
    ...proxyFor('race'),
    knownAtRandom: true,
    weight: 'w',
    person: 'who',
    keep: 'last',
  });
  expect(await read({ group: ['race=A'] }, base)).toEqual(base);
  expect(await read(withCleared({ clear: ['proxy', 'weight', 'person'] }), base)).toEqual(
    await read({ ...MODEL, group: ['race=A'] }),
  );
});

it('clears tiers and a challenger, unless the same command gives new ones', async () => {
  const score = { column: 'pr_a', scale: 'probability', threshold: 0.5 } as const;
  const model = { kind: 'binary', favourable: 'negative', score } as const;
  const base = settingsSchema.parse({
    mapping: { ...model, tiers: [0.3], tierNames: ['Low', 'High'], challenger: { ...score, column: 'pr_b' } },
  });
  expect(unreportedSettings(base.mapping)[0].message).toMatch(/no figures for the tiers and the challenger/);
  const cleared = await read(withCleared({ clear: ['tiers', 'challenger'] }), base);
  expect(cleared.mapping).toEqual(settingsSchema.parse({ mapping: model }).mapping);
  expect(unreportedSettings(cleared.mapping)).toEqual([]);
  expect((await read(withCleared({ clear: ['tiers'], tiers: '0.4' }), base)).mapping).toMatchObject({
    tiers: [0.4],
  });
});
