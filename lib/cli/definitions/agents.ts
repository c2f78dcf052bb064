import { type Command, Option } from 'commander';
import { FLAG_KINDS, TEAM_ORDERS, WORK_UNITS } from '@/lib/core/agents/flags';
import { MARKERS, type MarkerText, SESSION_ORDERS } from '@/lib/core/sessions/markers';
import { formats } from '../options';
import { addView, addViews, limitOption } from '../route-views';

const sortOption = (choices: readonly string[]): Option =>
  new Option('--sort <order>', 'what comes first').choices(choices).default(choices[0]);

function markerOptions(): Option[] {
  return Object.entries<MarkerText>(MARKERS).map(([name, { help, choices, open }]) => {
    const option = new Option(`--${name} <value>`, `only sessions ${help}`);
    return choices && !open ? option.choices(Object.keys(choices)) : option;
  });
}

export function addAgentsCommands(program: Command): void {
  const flag = new Option('--flag <kind>', 'only this kind').choices(FLAG_KINDS);
  const per = new Option('--per <unit>', 'the kind of work').choices(WORK_UNITS).default(WORK_UNITS[0]);
  addViews(
    program.command('agents').description('what agents and teams cost, and what is flagged about them'),
    async () => (await import('../commands/agents')).AGENT_VIEWS,
    {
      cost: ['own, inclusive and start-up cost per agent'],
      flags: ['long loops, wasteful delegation, and large or deep teams', flag, limitOption()],
      teams: ['size, depth and messages of the sessions that delegated', sortOption(TEAM_ORDERS), limitOption()],
      loops: ['the longest stretches of requests without a new prompt', limitOption()],
      interruptions: ['API errors, permission prompts and cap hits'],
      limits: ['how much of each plan window was used', limitOption()],
      work: ['cost per skill, branch or pull request', per, limitOption()],
    },
  );

  const views = () => import('../commands/sessions');
  addView(program.command('sessions'), async () => (await views()).showSessions, [
    'list sessions, costliest first',
    ...[sortOption(SESSION_ORDERS), limitOption(), ...markerOptions()],
  ]);
  program
    .command('session')
    .description('say why one session cost what it did, and show its agent tree')
    .argument('<id>', 'as "harnessmeter sessions" prints it')
    .option('--tz <zone>', "the zone that days are cut in (default: this machine's)")
    .addOption(formats('table', 'json', 'csv'))
    .action(async (id, _options, command: Command) =>
      (await views()).showSession({ ...command.optsWithGlobals(), id }),
    );
}
