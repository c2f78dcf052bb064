import { type Command, Option } from 'commander';
import { DATE_ORDERS, DECIMAL_MARKS } from '@/lib/core/billing/lines';
import { person } from '../options';
import { runs } from '../runs';

export function addImportCommand(program: Command): void {
  program
    .command('import')
    .description("import files or folders (default: this machine's agent folders)")
    .argument('[paths...]')
    .addOption(person())
    .option('--account <name>', 'which of your accounts at the provider a billing export is of')
    .addOption(new Option('--dates <order>', "how to read a billing export's 03/04/2026").choices(DATE_ORDERS))
    .addOption(new Option('--decimal <mark>', "how to read a billing export's 1.234").choices(DECIMAL_MARKS))
    .option('--replace', 'a billing export is a revision: it replaces what earlier exports said of its days')
    .action(runs(() => import('../commands/import'), 'runImport'));
}
