import { type Command, Option } from 'commander';
import { formats, numberUpTo } from '../options';
import { runs } from '../runs';

const rate = numberUpTo(10_000, /^\$?(\d*\.?\d+)$/, '3.75');
const percent = numberUpTo(100, /^(\d*\.?\d+)%?$/, '12.5');
const firstDay = (): Option => new Option('--from <day>', 'the first UTC day it applies to (default: all history)');
const commands = () => import('../commands/prices');

export function addPriceCommands(program: Command): void {
  const prices = program.command('prices').description('show rates, or set your own and reprice history');
  prices
    .command('list', { isDefault: true })
    .description('show the rates of the models seen, and your own')
    .addOption(formats('table', 'json'))
    .action(runs(commands, 'showPrices'));
  prices
    .command('set')
    .description('set your own rate, in US dollars per million tokens')
    .argument('<model>', 'a model id, or the start of one followed by *')
    .requiredOption('--input <usd>', 'uncached input', rate)
    .requiredOption('--output <usd>', 'output', rate)
    .option('--cache-read <usd>', 'default: a tenth of input', rate)
    .option('--cache-write <usd>', 'five-minute writes; default: 1.25 times input', rate)
    .option('--cache-write-1h <usd>', 'one-hour writes; default: twice input', rate)
    .addOption(firstDay())
    .action(runs(commands, 'setRate'));
  prices
    .command('discount')
    .description('take a percentage off')
    .argument('<percent>', 'such as 12.5', percent)
    .argument('[model]', 'a model id, or the start of one followed by *', '*')
    .addOption(firstDay())
    .action(runs(commands, 'setDiscount'));
  prices
    .command('remove')
    .description('remove your rates and discounts for a model')
    .argument('<model>', 'as it was given')
    .action(runs(commands, 'removePrices'));
}
