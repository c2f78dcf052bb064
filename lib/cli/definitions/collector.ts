import { type Command, Option } from 'commander';
import { formats } from '../options';
import { runs } from '../runs';

const projectCommands = () => import('../commands/projects');
const PROJECTS_HELP = 'names or folders, or own-setup';

export function addCollectorCommands(program: Command): void {
  program
    .command('collect')
    .description("send the approved projects to the team's server, until stopped")
    .option('--once', 'send what is new, then exit')
    .option('--dry-run', 'print exactly what would be sent, and send nothing')
    .option('--resend', 'send all history again, as after the server lost data')
    .addOption(new Option('--background').hideHelp())
    .action(runs(() => import('../commands/collect'), 'runCollect'));

  const projects = program.command('projects').description("choose which projects go to the team's server");
  projects
    .command('list', { isDefault: true })
    .description('show them, and on a terminal ask about the new ones')
    .addOption(formats('table', 'json'))
    .action(runs(projectCommands, 'listProjects'));
  projects
    .command('approve')
    .description('send these, with their history')
    .argument('[projects...]', PROJECTS_HELP)
    .option('--all', 'every project that was not withdrawn, also those that appear later')
    .action(runs(projectCommands, 'approveProjects'));
  projects
    .command('withdraw')
    .description('keep these on this machine from now on')
    .argument('[projects...]', PROJECTS_HELP)
    .option('--all', 'every project, and ask again about those that appear later')
    .action(runs(projectCommands, 'withdrawProjects'));
}
