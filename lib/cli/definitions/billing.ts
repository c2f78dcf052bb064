import { Argument, type Command, Option } from 'commander';
import { BILL_PROVIDERS, PULLED_PROVIDERS } from '@/lib/core/billing/lines';
import { formats } from '../options';
import { runs } from '../runs';

const account = (help: string): Option => new Option('--account <name>', help);
const commands = () => import('../commands/bill');

export function addBillingCommands(program: Command): void {
  const bill = program.command('bill').description("compare the providers' bills with what was observed");
  bill
    .command('show', { isDefault: true })
    .description('print billed, observed and the gap')
    .option('--from <day>', 'the first UTC day, such as 2026-12-01')
    .option('--to <day>', 'the last UTC day')
    .option('--by <dimensions>', 'comma-separated, from day, provider, model (default: all three)')
    .addOption(new Option('--provider <name>', 'only this provider').choices(BILL_PROVIDERS))
    .option('--model <name>', 'only this model')
    .addOption(formats('table', 'json', 'csv'))
    .action(runs(commands, 'showBill'));
  bill
    .command('pull')
    .description("fetch the providers' usage and cost reports now")
    .addArgument(new Argument('[provider]', 'default: all that have a key').choices(PULLED_PROVIDERS))
    .addOption(account('only this account'))
    .option('--from <day>', 'the first UTC day (default: 90 days ago at first, then 40 days before the last pull)')
    .action(runs(commands, 'pullBill'));
  bill
    .command('sources')
    .description('list the accounts, with their last pull and error')
    .addOption(formats('table', 'json', 'csv'))
    .action(runs(commands, 'showSources'));
  bill
    .command('add-key')
    .description('store an admin key read from standard input, and pull with it')
    .addArgument(new Argument('<provider>').choices(PULLED_PROVIDERS))
    .addOption(account('a name, if you have several organisations there'))
    .action(runs(commands, 'addKey'));
  bill
    .command('remove')
    .description("delete an account's stored key and billed figures")
    .addArgument(new Argument('<provider>').choices(BILL_PROVIDERS))
    .addOption(account('which account').default('default'))
    .option('--key-only', 'keep the figures')
    .action(runs(commands, 'removeSource'));
}
