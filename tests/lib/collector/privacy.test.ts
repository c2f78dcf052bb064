// Everything that a laptop sends is recorded, and searched for what must have stayed.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { packageFile } from '@/lib/core/package-files';
import { uploadSchema } from '@/lib/core/protocol';
import { launcherIn } from '@/lib/installation/collector-places';
import { runInShell } from '../../support/hooks';
import { parseLines } from '../../support/json-lines';
import { enrol, KEY, Laptop, startWiretap } from '../../support/laptop';
import { attachment, prompt, reply, toolUse } from '../../support/transcripts';

const skills = (name: string) => attachment({ type: 'skill_listing', content: `- ${name}: Does it`, skillCount: 1 });
const skillFile = (name: string) => ({
  [`.claude/skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: Does it\n---\nBODY-TEXT`,
});
const byAgent = (id: string) => reply(id, { agentId: 'a1', isSidechain: true });

describe('a laptop with a personal project', async () => {
  const laptop = new Laptop();
  const shop = laptop.repository('work/shop', {
    ...skillFile('release'),
    'harnessmeter.yaml': 'components:\n  skill/release:\n    reason: Releases went wrong\n',
  });
  const diary = laptop.repository('private/diary', skillFile('diary-skill'));
  const namesake = laptop.repository('private/shop', skillFile('diary-namesake'));
  laptop.write('.claude/skills/own-skill/SKILL.md', '---\nname: own-skill\ndescription: Mine\n---\n');
  laptop.write('.claude.json', { projects: { [diary]: { mcpServers: { 'diary-server': { command: 'x' } } } } });

  laptop.record('s-shop', shop, [prompt('PROMPT-TEXT'), skills('release'), 'req_shop']);
  laptop.record('s-shop', laptop.repository('work/shop/vendor/submodule'), ['req_submodule']);
  laptop.record('s-shop', shop, [byAgent('req_shop_agent')], 's-shop/subagents/agent-a1.jsonl');
  laptop.record('s-diary', diary, [skills('diary-skill'), toolUse('diary_call', 'mcp__diary__write'), 'req_diary']);
  laptop.record('s-diary', shop, [byAgent('req_diary_agent')], 's-diary/subagents/agent-a1.jsonl');
  laptop.record('s-diary-namesake', namesake, ['req_diary_namesake']);
  laptop.record('s-diary-strayed', shop, ['req_diary_before']);
  laptop.record('s-diary-strayed', diary, [reply('req_diary_strayed', { gitBranch: 'diary-branch' })]);
  const borrowed = attachment({ type: 'nested_memory', content: { path: `${diary}/CLAUDE.md`, content: 'Mine' } });
  laptop.record('s-borrows', shop, [borrowed]);
  laptop.record('s-late-1', undefined, ['req_late_1']);
  laptop.record('s-diary-late', undefined, ['req_diary_late']);

  const { tap } = await enrol(laptop, '--project', shop);
  // So that the hooks start no collector.
  fs.writeFileSync(launcherIn(laptop.state), JSON.stringify([process.execPath, laptop.write('idle.js', '')]));
  const hook = (payload: object) => runInShell(laptop.settings.hooks.Stop[0].hooks[0].command, payload);
  const limits = { rate_limits: { five_hour: { used_percentage: 40, resets_at: 1_900_000_000 } } };
  const calls = (id: string) => ({
    hook_event_name: 'PostToolBatch',
    tool_calls: [{ tool_name: 'Bash', tool_use_id: id }],
  });
  hook({ session_id: 's-shop', cwd: shop, ...calls('toolu_shop') });
  hook({ session_id: 's-diary', cwd: shop, ...calls('toolu_diary') });
  hook({ session_id: 's-shop', cwd: shop, ...limits });

  test('a dry run prints exactly what the next run sends, and sends nothing', async () => {
    const { stdout } = await laptop.run('collect', '--dry-run');
    expect(tap.heard.map(({ route }) => route)).toEqual(['hello']);
    await laptop.run('collect', '--once');
    const printed = parseLines(stdout);
    const timeless = (body?: object) => body && { ...body, scannedAt: 0 };
    expect(printed.map(({ request, body }) => [request.split('/').at(-1), timeless(body)])).toEqual(
      tap.heard.slice(1).map(({ route, body }) => [route, timeless(body)]),
    );
    expect(tap.heard.slice(1)).toMatchObject(printed.map(({ headers }) => ({ headers })));
    expect(stdout).not.toContain(KEY);
  });

  test('only the approved project leaves, without content, paths or adapter state', async () => {
    expect(tap.requests()).toEqual(['req_shop', 'req_shop_agent', 'req_submodule']);
    expect(tap.facts('toolCalls').map(({ id }) => id)).toEqual(['toolu_shop']);
    expect(tap.facts('listings')).toMatchObject([{ components: [{ name: 'release' }] }]);
    expect(tap.facts('planLimits')).toEqual([]);
    expect(tap.taken('inventories')).toMatchObject([
      { project: 'shop', components: [{ name: 'release' }], declarations: [{ reason: 'Releases went wrong' }] },
    ]);
    expect(tap.everything()).not.toMatch(/diary|private|own-skill|-TEXT|late_1/);
    expect(tap.everything()).not.toContain(path.basename(laptop.home));
    for (const body of tap.taken('facts')) expect(uploadSchema.parse(body)).toEqual(body);
    expect(fs.readdirSync(laptop.dataDir)).not.toContain('database');
  });

  test('it says what is held, and a shared name must be given as a folder', async () => {
    const { rows, held } = await laptop.projects();
    expect(Object.fromEntries(rows.map(({ folder, standing }) => [folder, standing]))).toEqual({
      ...{ [shop]: 'sent', [diary]: 'waiting', [namesake]: 'waiting', 'own-setup': 'waiting' },
    });
    expect(held).toEqual({ strayed: 2, unplaced: 2 });
    expect((await laptop.run('doctor')).stdout).toMatch(
      /Collector\n.*Enrolled with .* as backend-1[\s\S]*Held until you choose: .*diary/,
    );
    expect(await laptop.attempt('projects', 'approve', 'shop')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(namesake),
    });
  });

  test('a session whose project is learnt late goes whole, or not at all', async () => {
    laptop.record('s-late-1', shop, ['req_late_2']);
    laptop.record('s-diary-late', diary, ['req_diary_later']);
    await laptop.run('collect', '--once');
    expect(tap.requests()).toEqual(expect.arrayContaining(['req_late_1', 'req_late_2']));
    expect(tap.everything()).not.toContain('diary');
  });

  test("the person's own setup is a choice of its own, and tells nothing of a project", async () => {
    hook({ session_id: 's-shop', cwd: shop, ...limits });
    await laptop.run('projects', 'approve', 'own-setup');
    expect(tap.taken('inventories').at(-1)).toMatchObject({ scope: 'user', components: [{ name: 'own-skill' }] });
    expect(tap.facts('planLimits')).toMatchObject([{ usedPercent: 40 }]);
    expect(tap.everything()).not.toContain('diary');
  });

  test('a project that is approved later is backfilled, hooks included, and can be withdrawn', async () => {
    await laptop.run('projects', 'approve', 'diary');
    expect(tap.requests().filter((id) => id.includes('diary'))).toEqual(
      ['', '_agent', '_before', '_diary_call', '_late', '_later', '_strayed']
        .map((end) => (end === '_diary_call' ? 'req_diary_call' : `req_diary${end}`))
        .sort(),
    );
    expect(tap.facts('toolCalls').map(({ id }) => id)).toContain('toolu_diary');

    await laptop.run('projects', 'withdraw', 'diary', namesake);
    laptop.record('s-diary', diary, ['req_withdrawn']);
    laptop.record('s-unplaced', undefined, ['req_unplaced']);
    laptop.record('s-new', laptop.repository('work/new'), ['req_new']);
    laptop.record('s-inner', laptop.repository('private/diary/inner'), ['req_within_withdrawn']);
    await laptop.run('projects', 'approve', '--all');
    expect(tap.requests()).toContain('req_new');
    expect(tap.everything()).not.toMatch(/withdrawn|unplaced|namesake/);
  });

  test('another server gets neither the key nor the approvals', async () => {
    const other = await startWiretap();
    expect((await laptop.attempt('connect', '--server', other.url)).stderr).toContain('There is no key');
    await laptop.run('connect', '--server', other.url, '--key', 'hm_other', '--no-start');
    await laptop.run('collect', '--once');
    expect(other.heard.map(({ route }) => route)).toEqual(['hello', 'hello']);
  });
});

test('a dry run of enrolment shows the uploads, and touches neither the server nor the settings', async () => {
  const [laptop, tap] = [new Laptop(), await startWiretap()];
  laptop.record('s1', laptop.repository('shop'), ['req_shop']);
  laptop.record('s2', laptop.repository('diary'), ['req_diary']);
  const { stdout, stderr } = await laptop.run('connect', '--server', tap.url, '--project', 'shop', '--dry-run');
  expect([stdout.includes('req_shop'), stdout.includes('diary'), stderr.includes('diary')]).toEqual([
    true,
    false,
    true,
  ]);
  expect([tap.heard, fs.existsSync(laptop.state), fs.readdirSync(path.join(laptop.home, '.claude'))]).toEqual([
    [],
    false,
    ['projects'],
  ]);
});

test('a worktree goes with its repository, and a plain folder is not scanned around a held project', async () => {
  const laptop = new Laptop();
  const shop = laptop.repository('shop');
  laptop.write('shop-fix/.git', `gitdir: ${shop}/.git/worktrees/fix`);
  laptop.write('notes/CLAUDE.md', 'Notes');
  laptop.write('notes/diary/CLAUDE.md', 'Mine');
  for (const folder of ['shop-fix', 'notes', 'notes/diary'])
    laptop.record(folder, path.join(laptop.home, folder), [`req_${folder}`]);
  const { tap } = await enrol(laptop, '--project', 'shop', '--project', 'notes');
  await laptop.run('collect', '--once');
  expect(tap.requests()).toEqual(['req_notes', 'req_shop-fix']);
  expect(tap.everything()).not.toContain('diary');
});

test("a session that loads a held project's rules is held", async () => {
  const laptop = new Laptop();
  const [shop, diary] = [laptop.repository('shop'), laptop.repository('diary')];
  const loads = (file: string) => attachment({ type: 'nested_memory', content: { path: file, content: 'Mine' } });
  laptop.record('s1', shop, [loads(`${diary}/.claude/rules/therapy.md`), 'req_borrows']);
  laptop.repository('.claude');
  laptop.record('s2', shop, [loads(`${laptop.home}/.claude/CLAUDE.md`), 'req_own']);
  const { tap } = await enrol(laptop, '--project', 'shop');
  await laptop.run('collect', '--once');
  expect(tap.requests()).toEqual(['req_own']);
  expect(tap.everything()).not.toContain('therapy');
});

test('a session that enters a withdrawn project is held, even one inside its own or outside git', async () => {
  const laptop = new Laptop();
  const [shop, inner] = [laptop.repository('work/shop'), laptop.repository('work/shop/side-job')];
  const [work, notes] = ['work', 'notes'].map((folder) => path.join(laptop.home, folder));
  for (const [session, folder] of Object.entries({ inner, notes: `${notes}/june`, work, tmp: '/tmp' })) {
    laptop.record(session, shop, [`req_${session}_before`]);
    laptop.record(session, folder, [`req_${session}`]);
  }
  laptop.write('notes/todo.md', '');
  const { tap } = await enrol(laptop, '--project', shop);
  await laptop.run('projects', 'withdraw', inner, notes, work);
  await laptop.run('collect', '--once');
  // The folders around its own hold instructions that every session loads.
  expect(tap.requests()).toEqual(['req_tmp', 'req_tmp_before', 'req_work', 'req_work_before']);
});

test('a scan of a side branch does not replace that of the default branch', async () => {
  const laptop = new Laptop();
  laptop.record('s1', laptop.repository('shop', { '.git/refs/heads/main': 'a'.repeat(40) }), ['req_1']);
  const { tap } = await enrol(laptop, '--project', 'shop');
  await laptop.run('collect', '--once');
  laptop.write('shop/.git/HEAD', 'ref: refs/heads/side');
  await laptop.run('collect', '--once');
  const [main, side] = tap.taken('inventories');
  expect([main.defaultBranch, side.defaultBranch, side.folder === main.folder]).toEqual([true, false, false]);
});

test("approving the recorded clients' projects by folder sends all that --all does", async () => {
  const sent = async (approve: (laptop: Laptop) => Promise<string[]>) => {
    const laptop = new Laptop();
    const copy = (from: string, to: string) =>
      fs.cpSync(packageFile('tests/fixtures', from), path.join(laptop.home, to), { recursive: true });
    for (const name of ['subagents', 'fork-agent', 'teams-split-pane'])
      copy(`claude-code/${name}/projects`, '.claude/projects');
    for (const version of ['0.130.0', '0.177.4']) copy(`codex/${version}/sessions`, '.codex/sessions');
    copy('gemini/home', '.gemini');
    const { tap } = await enrol(laptop);
    await laptop.run('projects', 'approve', ...(await approve(laptop)));
    return tap;
  };
  const all = await sent(async () => ['--all']);
  const each = await sent(async (laptop) => (await laptop.projects()).rows.map(({ folder }) => folder));
  expect(new Set(all.facts('sessions').map(({ client }) => client))).toEqual(
    new Set(['claude-code', 'codex', 'gemini']),
  );
  expect(each.requests()).toEqual(all.requests());
});
