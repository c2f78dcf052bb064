import { type Command, Option } from 'commander';
import { numberUpTo, person, repeated, WHOLE } from '../options';
import { runs } from '../runs';

const dryRun = (): Option => new Option('--dry-run', 'show the change without making it');
const CLIENTS_HELP = 'claude-code, codex or gemini (default: all that are installed)';

export function addConnectionCommands(program: Command): void {
  program
    .command('connect')
    .description("add our hooks and telemetry settings to the agents' configuration, or join a team")
    .argument('[clients...]', CLIENTS_HELP)
    .option(
      '--port <port>',
      "the server's port, if it is not running (default: 4318), or with --server the collector's",
      numberUpTo(65_535, WHOLE, '4318'),
    )
    .option('--no-status-line', "leave Claude Code's status line alone")
    .addOption(dryRun())
    .optionsGroup('To join a team:')
    .option('--server <url>', "enrol this machine with the team's server")
    .addOption(new Option('--key <key>', 'an ingest key (default: ask for it)').env('HARNESSMETER_KEY'))
    .option('--project <name>', 'approve this project, by name or folder, without asking; repeat for several', repeated)
    .option('--all', 'approve every project, also those that appear later')
    .addOption(person())
    .option('--no-start', 'send nothing yet, and leave the collector to the next hook or to "collect"')
    .action(async (clients, { server }, command: Command) => {
      if (server !== undefined) return (await import('../commands/enrol')).runEnrol(clients, command.optsWithGlobals());
      const stray = ['key', 'project', 'all', 'person', 'start'].some(
        (name) => command.getOptionValueSource(name) === 'cli',
      );
      if (stray) command.error('error: --key, --project, --all, --person and --no-start need --server.');
      (await import('../commands/connect')).runConnect(clients, command.optsWithGlobals());
    });

  program
    .command('disconnect')
    .description('remove what connect added; with no client named, also leave the team')
    .argument('[clients...]', CLIENTS_HELP)
    .addOption(dryRun())
    .action(runs(() => import('../commands/disconnect'), 'runDisconnect'));

  program
    .command('doctor')
    .description('check the set-up, and which channels each client reports through')
    .action(runs(() => import('../commands/doctor'), 'runDoctor'));
}
