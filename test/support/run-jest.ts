// `npm test`: starts real servers, runs Jest against them with this command's arguments, and stops them.
import { spawn } from 'node:child_process';
import { attend, exitWith } from '../../apps/cli/bootstrap/steps.js';
import { startTestServers } from './servers.ts';

const servers = await startTestServers().catch(exitWith);
const jest = spawn(
  process.execPath,
  ['--experimental-vm-modules', '--no-warnings', 'node_modules/jest/bin/jest.js', ...process.argv.slice(2)],
  {
    stdio: 'inherit',
    env: { ...process.env, AWS_EC2_METADATA_DISABLED: 'true', TEST_SERVERS: JSON.stringify(servers.urls) },
  },
);
process.on('disconnect', () => jest.kill());
const status = await attend(jest);
await servers.stop();
process.exit(status);
