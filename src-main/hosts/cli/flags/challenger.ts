import { Option } from 'commander';
import type { ScoreColumn } from '../../../../shared/settings';
import { choiceFlag, usageError } from './values';

export interface ChallengerFlags {
  /** False under `--clear challenger`. */
  challenger?: string | false;
  challengerThreshold?: string;
  challengerScale?: ScoreColumn['scale'];
  challengerReversed?: boolean;
  challengerBands?: string;
}

export const CHALLENGER_FLAGS = [
  new Option('--challenger <column>', 'a second score, judged on the same labels'),
  new Option(
    '--challenger-threshold <score>',
    "its threshold; alone, another threshold of the model's own score",
  ),
  choiceFlag('--challenger-scale <scale>', 'as --scale', ['probability', 'points']),
  new Option('--challenger-reversed', "as --reversed; by default it runs the same way as the model's score"),
  new Option('--no-challenger-reversed', 'as --no-reversed'),
  new Option('--challenger-bands <names>', 'as --bands'),
];

export type ScoreFlags = Partial<
  Record<'score' | 'threshold' | 'bands', string> & Pick<ScoreColumn, 'scale' | 'reversed'>
>;

/** `read` lays a score's flags over what it was, and names the threshold's flag in its errors. */
export async function challengerFrom(
  flags: ChallengerFlags,
  was: ScoreColumn | undefined,
  score: ScoreColumn | null,
  read: (flags: ScoreFlags, base: ScoreColumn, thresholdFlag: string) => Promise<ScoreColumn | null>,
): Promise<ScoreColumn | undefined> {
  if (flags.challenger === false) return undefined;
  const own = {
    score: flags.challenger,
    threshold: flags.challengerThreshold,
    scale: flags.challengerScale,
    reversed: flags.challengerReversed,
    bands: flags.challengerBands,
  };
  if (Object.values(own).every((value) => value === undefined)) return was;
  if (!score)
    throw usageError("A challenger is compared with the model's own score. Name that with --score.");
  return (await read(own, was ?? score, '--challenger-threshold')) ?? undefined;
}
