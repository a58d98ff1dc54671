import { spawnSync } from 'node:child_process';
import { createInterface } from 'node:readline/promises';
import { findProgram, IS_ROOT } from '../../bootstrap/places.js';
import { SetupError, step } from '../../bootstrap/steps.js';

export interface SystemPackage {
  title: string;
  apt: string;
  brew: string;
}

async function userAgrees(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`${question} [y/N] `).catch(() => '');
  terminal.close();
  return /^y/i.test(answer.trim());
}

/** Installs a program with apt-get or Homebrew, asking first unless this is root. */
export async function installSystemPackage({ title, apt, brew }: SystemPackage): Promise<void> {
  const useApt = findProgram(['apt-get']) !== undefined;
  if (!useApt && !findProgram(['brew'])) {
    throw new SetupError(
      `${title} is missing. Install it, or put micromamba on PATH and Assay will fetch it.`,
    );
  }
  const sudo = useApt && !IS_ROOT ? ['sudo'] : [];
  const install = useApt ? [...sudo, 'apt-get', 'install', '-y', apt] : ['brew', 'install', brew];
  if (!IS_ROOT && !(await userAgrees(`${title} is missing. Run \`${install.join(' ')}\`?`))) {
    throw new SetupError(
      `${title} is missing. Run \`${install.join(' ')}\`, or put micromamba on PATH and Assay will fetch it.`,
    );
  }
  if (sudo.length > 0) spawnSync('sudo', ['-v'], { stdio: 'inherit' });
  if (useApt) await step('Updating the package lists', [...sudo, 'apt-get', 'update']);
  await step(`Installing ${title}`, install, { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
}
