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

// Help needs nothing recent, so it skips the hand-over. After more arguments, `-h` could be an option's value.
const args = process.argv.slice(2);
const onlyHelp = /^(help( \w+)?|(\w+ )?(-h|--help)|-V|--version)?$/.test(args.join(' '));

if (NODE_IS_RECENT || onlyHelp) await import(pathToFileURL(main).href);
else await handOver(await recentNode().catch(fail), [main, ...args]);
