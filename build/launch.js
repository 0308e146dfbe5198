import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  downloadElectron,
  electronArguments,
  electronEnvironment,
  findElectron,
  hasDisplay,
  sandboxAdvice,
} from './electron-binary.js';
import { COMMAND_LINE } from './processes.js';

/** An Electron that lacks a library, a display or its sandbox ends well within this. */
const LAUNCH_MS = 15_000;

/** @type {NodeJS.Signals[]} */
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/**
 * Runs a program until it ends, passing on any request to stop so that it is never left behind.
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} env
 * @returns {Promise<number>} Its exit status; 0 if it was asked to stop.
 */
async function supervise(program, args, env) {
  // npm runs scripts in the checkout, but a relative path was typed in the user's folder.
  const child = spawn(program, args, { stdio: 'inherit', env, cwd: process.env.INIT_CWD });
  const stop = () => child.kill();
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  const [status] = await once(child, 'exit').catch(() => [1]);
  for (const signal of STOP_SIGNALS) process.off(signal, stop);
  return child.killed ? 0 : (status ?? 1);
}

/**
 * @param {string} reason
 * @returns {Promise<number>}
 */
function serveInstead(reason) {
  console.error(`${reason}, so Evenhand is served to your browser instead.`);
  return supervise(process.execPath, [COMMAND_LINE, 'serve', '--open'], process.env);
}

/**
 * Opens the app in Electron if it can, and in the browser if not.
 * @param {string[]} args For Electron: a project to open, or --self-test.
 * @returns {Promise<number>} The exit status.
 */
export async function launch(args) {
  const isSelfTest = args.includes('--self-test');
  /** @param {string} reason */
  const withoutElectron = (reason) => {
    if (!isSelfTest) return serveInstead(reason);
    console.error(`${reason}, so the self-test cannot run.`);
    return 1;
  };
  if (!hasDisplay()) return withoutElectron('There is no display for a window');
  const binary = findElectron() ?? downloadElectron();
  if (binary === undefined) return withoutElectron("Electron's binary could not be had");

  const started = Date.now();
  const status = await supervise(binary, [...electronArguments(), ...args], electronEnvironment());
  if (status === 0 || Date.now() - started >= LAUNCH_MS) return status;
  const advice = sandboxAdvice(binary);
  if (advice !== undefined) console.error(advice);
  return isSelfTest ? status : serveInstead('Electron could not start here');
}
