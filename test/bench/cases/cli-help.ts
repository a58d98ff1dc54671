// `assay --help` through the installed entry point. BENCH_NODE names another Node to start it with, such as Node 20.
import { execFileSync } from 'node:child_process';
import { report } from '../support/measure.ts';

function medianMs(args) {
  const times = Array.from({ length: 21 }, () => {
    const start = performance.now();
    execFileSync(process.env.BENCH_NODE ?? process.execPath, args);
    return performance.now() - start;
  });
  return times.toSorted((a, b) => a - b)[10];
}

export default function cliHelp() {
  report('Node alone, median', medianMs(['--eval', '']), 'ms');
  report('assay --help, median', medianMs(['apps/cli/bootstrap/assay.js', '--help']), 'ms');
}
