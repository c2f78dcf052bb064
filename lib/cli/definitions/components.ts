import { Argument, type Command, Option } from 'commander';
import { DECISION_ACTIONS, SNOOZE_DAYS, VERDICTS } from '@/lib/core/components/verdicts';
import { COMPONENT_KINDS } from '@/lib/core/vocabulary';
import { formats, numberUpTo, WHOLE, withQuery } from '../options';
import { runs } from '../runs';

const DECISION_HELP = {
  keep: 'record that a component stays',
  snooze: 'put off the decision on a component',
  retire: 'record that a component is to go; removing it is up to you',
  reopen: 'withdraw the last decision on a component',
};

const commands = (): Promise<typeof import('../commands/components')> => import('../commands/components');
const kindOption = (help: string): Option => new Option('--kind <kind>', help).choices(COMPONENT_KINDS);
const atOption = (): Option => new Option('--at <instant>', 'judge as of then, such as 2026-12-01 (default: now)');
const aboutOne = (command: Command): Command =>
  command.addArgument(new Argument('<name>')).addOption(kindOption('needed when several kinds have the name'));

export function addComponentsCommands(program: Command): void {
  const components = program.command('components').description('show which parts of the harness may be deleted');
  withQuery(components.command('list', { isDefault: true }))
    .description('rent, use and verdict, per component')
    .addOption(kindOption('only this kind'))
    .addOption(new Option('--verdict <verdict>', 'only this verdict').choices(VERDICTS))
    .addOption(atOption())
    .addOption(formats('table', 'json', 'csv'))
    .action(runs(commands, 'listComponents'));
  withQuery(aboutOne(components.command('show')))
    .description("the evidence behind one component's verdict")
    .addOption(atOption())
    .addOption(formats('table', 'json'))
    .action(runs(commands, 'showComponent'));
  for (const action of DECISION_ACTIONS) {
    const decide = aboutOne(components.command(action))
      .description(DECISION_HELP[action])
      .option('--note <text>', 'why')
      .option('--by <name>', 'who decided (default: your user name)')
      .action(async (name: string, _options, command: Command) =>
        (await commands()).decide(action, name, command.optsWithGlobals()),
      );
    if (action === 'snooze') decide.option('--days <days>', 'for how long', numberUpTo(365, WHOLE, '30'), SNOOZE_DAYS);
  }
}
