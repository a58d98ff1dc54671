#!/usr/bin/env node
// The installed `assay` command.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { handOver, NODE_IS_RECENT, recentNode } from './node.js';
import { PACKAGE_ROOT } from './places.js';
import { exitWith } from './steps.js';

const main = join(PACKAGE_ROOT, 'dist/apps/cli/src/main.js');

if (NODE_IS_RECENT) await import(pathToFileURL(main).href);
else await handOver(await recentNode().catch(exitWith), [main, ...process.argv.slice(2)]);
