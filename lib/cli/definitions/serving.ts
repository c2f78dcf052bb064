import { type Command, Option } from 'commander';
import { numberUpTo, person, WHOLE } from '../options';
import { runs } from '../runs';

const MOST_TYPOS = 2;

function listening(command: Command, port: number): Command {
  return command
    .option('--port <port>', 'the port to listen on; 0 picks a free one', numberUpTo(65_535, WHOLE, '4318'), port)
    .option('--host <host>', 'the address to listen on; any but loopback needs sign-in', '127.0.0.1')
    .option('--no-open', 'do not open a browser');
}

async function suggest({ commands }: Command, typed: string): Promise<string> {
  const { closest, distance } = await import('fastest-levenshtein');
  const nearest = closest(
    typed,
    commands.map((command) => command.name()),
  );
  return distance(typed, nearest) <= MOST_TYPOS ? ` Did you mean ${nearest}?` : '';
}

export function addServingCommands(program: Command): void {
  listening(program.command('serve', { isDefault: true }), 4318)
    .description("serve the dashboard and the API, and follow this machine's agents (the default)")
    .option('--no-watch', "do not import or follow this machine's agent folders")
    .option('--grpc-port <port>', 'also take OTLP over gRPC, usually on 4317', numberUpTo(65_535, WHOLE, '4317'))
    .addOption(
      new Option('--public-url <url>', 'where the team reaches this server; turns on sign-in').env(
        'HARNESSMETER_PUBLIC_URL',
      ),
    )
    .addOption(person())
    .addOption(
      new Option('--log-format <format>', 'json writes one object a line, and logs requests too')
        .choices(['text', 'json'])
        .default('text')
        .env('HARNESSMETER_LOG_FORMAT'),
    )
    .addOption(
      new Option('--log-level <level>', 'the least that the JSON log keeps')
        .choices(['debug', 'info', 'warn'])
        .default('info')
        .env('HARNESSMETER_LOG_LEVEL'),
    )
    .addOption(
      new Option('--drain <seconds>', 'when told to stop, say "not ready" but keep serving this long')
        .argParser(numberUpTo(600, WHOLE, '10'))
        .env('HARNESSMETER_DRAIN'),
    )
    .allowExcessArguments()
    .action(async (_options, command: Command) => {
      // As the default command, it also receives misspelt ones.
      const [unknown] = command.args;
      if (unknown !== undefined)
        program.error(`error: unknown command '${unknown}'.${await suggest(program, unknown)}`);
      await (await import('../commands/serve')).runServe(command.optsWithGlobals());
    });

  program
    .command('open')
    .description('open the dashboard in a browser, signed in')
    .action(runs(() => import('../commands/open'), 'runOpen'));

  listening(program.command('demo'), 4319)
    .description('serve a made-up team from a throw-away database')
    .option('--seed <number>', 'picks the team', numberUpTo(2 ** 32 - 1, WHOLE, '7'), 1)
    .action(async (options) => (await import('../commands/demo')).runDemo(options));
}
