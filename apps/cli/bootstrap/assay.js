#!/usr/bin/env node
// The installed `assay` command.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { handOver, NODE_IS_RECENT, recentNode } from './node.js';
import { PACKAGE_ROOT } from './places.js';
import { exitWith } from './steps.js';

const main = join(PACKAGE_ROOT, 'dist/apps/cli/src/main.js');

// Status 1 would read as a failed gate.
const fail = (/** @type {unknown} */ error) => exitWith(error, 2);

if (NODE_IS_RECENT) await import(pathToFileURL(main).href);
else await handOver(await recentNode().catch(fail), [main, ...process.argv.slice(2)]);
