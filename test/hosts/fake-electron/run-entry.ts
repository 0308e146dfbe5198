// A program that runs a built Electron entry under plain Node: run-entry ENTRY [ARGUMENTS]
import { register } from 'node:module';
import { tmpdir } from 'node:os';
import { pathToFileURL } from 'node:url';
import { createFakeElectron } from './fake-electron';

const asModule = (source: string) => `data:text/javascript,${encodeURIComponent(source)}`;

const { electron, state, finishLaunching } = createFakeElectron(tmpdir());
Object.assign(globalThis, { fakeElectron: electron });
const stand = asModule(`export const { ${Object.keys(electron).join(', ')} } = globalThis.fakeElectron;`);
register(
  asModule(`export const resolve = (name, context, next) =>
    name === 'electron' ? { url: ${JSON.stringify(stand)}, shortCircuit: true } : next(name, context);`),
);

await import(pathToFileURL(process.argv[2]).href);
finishLaunching();
process.exit(await state.exited);
