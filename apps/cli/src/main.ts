import { EXIT, Refusal } from './exit.ts';
import { program } from './program/program.ts';

async function explain(error: unknown): Promise<number> {
  const [{ SetupError }, { SettingError }, { AssayError }, { warn }] = await Promise.all([
    import('../bootstrap/steps.js'),
    import('#config/read-settings'),
    import('#core/errors'),
    import('./output/terminal.ts'),
  ]);
  if (error instanceof Error && error.name === 'AbortError') return EXIT.interrupted;
  const isSystemError = error instanceof Error && 'syscall' in error;
  if (
    error instanceof Refusal ||
    error instanceof AssayError ||
    error instanceof SetupError ||
    error instanceof SettingError ||
    isSystemError
  ) {
    warn(`assay: ${error.message}`);
  } else {
    console.error(error);
  }
  return EXIT.error;
}

// A closed terminal or pipe must not end this process before the servers that it started.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
// Node's own status for a crash is 1, which a CI would take for a regression.
process.on('uncaughtException', (error) => {
  console.error(error);
  process.exit(EXIT.error);
});

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = await explain(error);
}
process.stdout.write('', () => process.exit());
