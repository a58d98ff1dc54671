import { Command } from 'commander';

const program = new Command('assay').description(
  'Tells you which model or persona to ship, and how sure that answer is.',
);

program
  .command('start')
  .description('run Assay on this machine, with private servers, until Ctrl-C')
  .action(async () => (await import('./commands/start.ts')).start());

await program.parseAsync();
