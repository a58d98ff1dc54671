import { chromium } from 'playwright-core';
import { findProgram } from '../../apps/cli/bootstrap/places.js';

export const CHROMIUM =
  process.env.CHROMIUM_PATH ?? findProgram(['chromium', 'chromium-browser', 'google-chrome']);

/** Browser tests are skipped on a machine with no Chromium, but never in CI. */
export const describeInBrowser = CHROMIUM || process.env.CI ? describe : describe.skip;

export function launchBrowser() {
  return chromium.launch({ executablePath: CHROMIUM, args: ['--disable-gpu', '--disable-quic'] });
}
