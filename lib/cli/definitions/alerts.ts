import { type Command, InvalidArgumentError } from 'commander';
import { formats, repeated, withQuery } from '../options';
import { runs } from '../runs';

type Commands = typeof import('../commands/alerts');

const commands = (): Promise<Commands> => import('../commands/alerts');

const MINUTES_PER = { m: 1, h: 60, d: 1440, w: 10_080 };

function minutesIn(text: string): number {
  const [, count, unit] = text.match(/^([1-9]\d*)([mhdw])$/) ?? [];
  if (!unit) throw new InvalidArgumentError('Give a length such as 30m, 2h, 1d or 1w.');
  return Number(count) * MINUTES_PER[unit as keyof typeof MINUTES_PER];
}

function withRuleOptions(command: Command): Command {
  return command
    .argument('[settings...]', 'such as usd=500 period=week thresholds=80,100 enabled=false')
    .option('--name <name>', 'what to call it')
    .option('--project <name>', 'only this project; repeat for several', repeated)
    .option('--person <name>', 'only this person; repeat for several', repeated)
    .option('--team <name>', 'only this team; repeat for several', repeated)
    .option('--agent <name>', 'only this agent; repeat for several', repeated)
    .option('--everything', 'drop its scope');
}

export function addAlertsCommands(program: Command): void {
  const alerts = program.command('alerts').description('list alerts, and manage rules, budgets and silences');
  const listing = (name: string, description: string, show: keyof Commands): Command =>
    alerts
      .command(name, { isDefault: name === 'list' })
      .description(description)
      .addOption(formats('table', 'json', 'csv'))
      .action(runs(commands, show));

  withQuery(listing('list', 'alerts: those that fire, then the latest', 'showAlerts'))
    .option('--kind <kind>', 'only this kind; repeat for several', repeated)
    .option('--rule <id>', 'only this rule’s')
    .option('--state <state>', 'firing or resolved')
    .option('--severity <severity>', 'info, warning or critical')
    .option('--limit <count>', 'at most this many (default in a table: 30)');
  alerts
    .command('ack <ids...>')
    .description('acknowledge alerts, so that they repeat no more')
    .option('--undo', 'take that back')
    .action(runs(commands, 'acknowledge'));

  listing('rules', 'the rules and their settings', 'showRules');
  withRuleOptions(alerts.command('add <kind>')).description('add a rule').action(runs(commands, 'addRule'));
  withRuleOptions(alerts.command('set <rule>')).description('change a rule').action(runs(commands, 'setRule'));
  alerts
    .command('remove <rule>')
    .description('remove an added rule, or restore a ready-made one')
    .action(runs(commands, 'removeRule'));
  listing('budgets', 'each budget’s spend and forecast', 'showBudgets');

  listing('silences', 'the active and recent silences', 'showSilences');
  const silence = alerts
    .command('silence')
    .description('mute the alerts that match every option given')
    .argument('<length>', 'such as 30m, 2h, 1d or 1w', minutesIn)
    .option('--comment <text>', 'why');
  for (const name of ['kind', 'rule', 'project', 'person', 'team', 'agent', 'session']) {
    silence.option(`--${name} <name>`, `only this ${name}`);
  }
  silence.action(runs(commands, 'silence'));
  alerts.command('unsilence <id>').description('end a silence now').action(runs(commands, 'unsilence'));
}
