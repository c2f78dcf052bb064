import { type Command, Option } from 'commander';
import { KEY_SCOPES, ROLES } from '@/lib/core/access';
import { runs } from '../runs';

const load = () => import('../commands/members');

export function addMemberCommands(program: Command): void {
  const admin = program.command('admin').description("manage a team server's accounts and keys, on its machine");
  admin
    .command('recover')
    .description('print a link that sets a new password for somebody who is locked out')
    .argument('<email>')
    .option('--make-admin', 'also give them the admin role')
    .action(runs(load, 'runRecover'));
  admin
    .command('invite')
    .description('print a link that makes an account')
    .argument('<email>')
    .addOption(new Option('--role <role>').choices(ROLES).default('member'))
    .option('--person <name>', 'their name in the data (default: the address)')
    .option('--team <name>')
    .action(runs(load, 'runInvite'));
  admin
    .command('key')
    .description('print a new key')
    .argument('<name>', 'what it is for')
    .addOption(new Option('--scope <scope>').choices(KEY_SCOPES).default('ingest'))
    .option('--email <email>', 'whose it is (default: a shared key)')
    .action(runs(load, 'runKey'));
}
