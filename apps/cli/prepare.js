// npm's `prepare`: builds dist/ before the package is packed, which an install from a git URL does too.
import { existsSync } from 'node:fs';
import { exitWith, SetupError, step } from './bootstrap/steps.js';

const { env } = process;
const COMPILER = 'node_modules/typescript/bin/tsc';

// In this case npm links the command to its temporary clone, deletes the clone, and reports success.
if (env._PACOTE_NO_PREPARE_ && env.npm_config_global === 'true' && env.npm_config_install_links !== 'true') {
  exitWith(
    new SetupError('To install globally from a git URL, npm needs --install-links. Add it and try again.'),
  );
}

if (env.npm_command !== 'pack' && existsSync(COMPILER)) {
  // npm has just installed the packages, and the compiler runs on any Node that npm does.
  await step('Building', [process.execPath, COMPILER, '-p', 'tsconfig.build.json', '--noCheck']).catch(
    exitWith,
  );
} else {
  // The outer command's options must not reach the install of the build's own packages.
  Object.assign(env, { npm_config_global: 'false', npm_config_dry_run: 'false' });
  await import('./bootstrap/checkout.js');
}
