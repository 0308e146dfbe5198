import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from './programs';

export const P256 = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256'];

/** Writes NAME.key and NAME.crt in the folder. `options` choose the key, and may name an issuer. */
export function opensslCertificate(folder: string, name: string, subject: string, options: string[]): void {
  const output = ['-keyout', `${name}.key`, '-out', `${name}.crt`];
  run(
    'openssl',
    ['req', '-x509', '-nodes', '-utf8', '-days', '30', '-subj', subject, ...options, ...output],
    folder,
  );
}

export function opensslPkcs12(
  folder: string,
  name: string,
  passphrase: string,
  options: string[] = [],
): Buffer {
  writeFileSync(join(folder, 'passphrase'), `${passphrase}\n`);
  const input = ['-inkey', `${name}.key`, '-in', `${name}.crt`, '-passout', 'file:passphrase'];
  run('openssl', ['pkcs12', '-export', ...input, '-out', 'out.p12', ...options], folder);
  return readFileSync(join(folder, 'out.p12'));
}
