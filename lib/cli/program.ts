import { Command, Option } from 'commander';
import { VERSION } from '@/lib/core/version';
import { addAgentsCommands } from './definitions/agents';
import { addAlertsCommands } from './definitions/alerts';
import { addBillingCommands } from './definitions/billing';
import { addCacheCommands } from './definitions/cache';
import { addCareCommands } from './definitions/care';
import { addCollectorCommands } from './definitions/collector';
import { addComponentsCommands } from './definitions/components';
import { addConnectionCommands } from './definitions/connections';
import { addContextCommands } from './definitions/context';
import { addHarnessCommands } from './definitions/harness';
import { addImportCommand } from './definitions/import';
import { addMemberCommands } from './definitions/members';
import { addOperationCommands } from './definitions/operations';
import { addPriceCommands } from './definitions/prices';
import { addReportCommand } from './definitions/report';
import { addReviewCommands } from './definitions/review';
import { addSavingsCommands } from './definitions/savings';
import { addServingCommands } from './definitions/serving';
import { addToolsCommands } from './definitions/tools';

export const program = new Command('harnessmeter')
  .description('What your coding agents cost, why, and which parts of their harness go unused.')
  .version(VERSION)
  .addOption(new Option('--data-dir <folder>', 'embedded database and local state').env('HARNESSMETER_DATA_DIR'))
  .addOption(new Option('--database-url <url>', 'use this Postgres server instead').env('HARNESSMETER_DATABASE_URL'))
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: (message, write) => write(`${message.trim().replaceAll('\n', ' ')} See --help.\n`) });

program.commandsGroup('Get started:');
addServingCommands(program);
addImportCommand(program);
addConnectionCommands(program);

program.commandsGroup('What it cost, and why:');
addReportCommand(program);
addAgentsCommands(program);
addCacheCommands(program);
addContextCommands(program);
addToolsCommands(program);
addSavingsCommands(program);
addReviewCommands(program);
addAlertsCommands(program);
addBillingCommands(program);
addPriceCommands(program);

program.commandsGroup('The harness:');
addHarnessCommands(program);
addComponentsCommands(program);

program.commandsGroup('Your data:');
addCareCommands(program);

program.commandsGroup('A team:');
addCollectorCommands(program);
addMemberCommands(program);
addOperationCommands(program);
