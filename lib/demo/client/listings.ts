import { utcDay } from '@/lib/core/instants';
import type { Component } from '../cast/components';
import { serverOf } from '../cast/servers';
import { instructionsOf, ruleText } from '../repos/documents';
import { writeShape } from './shape';
import { type Thread, writeAttachment } from './thread';
import { defersTools } from './toolset';

function namesOf(components: { name: string }[]): string[] {
  return components.map((component) => component.name);
}

function listingLines(components: Component[]): string[] {
  return components.map(({ name, description }) => `- ${name}: ${description}`);
}

function announce(thread: Thread, attachment: object, chars: number): void {
  writeAttachment(thread, attachment, thread.session.world.text.take('prose', chars));
}

function listSurroundings(thread: Thread): void {
  const { cwd, root, plan } = thread.session;
  const snapshot = { workingDirectory: cwd, isWorktree: cwd !== root, isGitRepo: true, platform: 'linux' };
  announce(thread, { type: 'environment', snapshot }, 750);
  announce(thread, { type: 'model', identity: { modelId: thread.model.id, marketingName: thread.model.name } }, 130);
  const content = instructionsOf(plan.project);
  const files = [{ path: `${cwd}/CLAUDE.md`, type: 'Project', content }];
  announce(thread, { type: 'instructions', files }, content.length);
  announce(thread, { type: 'date', date: utcDay(thread.clock) }, 30);
}

function listDeferredToolsAndAgents(thread: Thread): void {
  const { mcpTools, agents } = thread.session.plan.project;
  const addedNames = namesOf(mcpTools);
  const tools = { addedNames, addedLines: addedNames, removedNames: [], failedMcpServers: [] };
  if (defersTools(thread.session)) announce(thread, { type: 'deferred_tools_delta', ...tools }, 500);
  const types = {
    addedTypes: namesOf(agents),
    addedLines: listingLines(agents),
    builtInTypes: namesOf(agents.filter((agent) => agent.builtIn)),
    removedTypes: [],
    isInitial: true,
  };
  announce(thread, { type: 'agent_listing_delta', ...types }, 1800);
}

function listServersAndSkills(thread: Thread): void {
  const { world, plan } = thread.session;
  const { mcpTools, skills } = plan.project;
  const addedNames = [...new Set(namesOf(mcpTools).map(serverOf))];
  const addedBlocks = addedNames.map((name) => `## ${name}\n${world.text.of(`server ${name}`, name.length * 45)}`);
  announce(thread, { type: 'mcp_instructions_delta', addedNames, addedBlocks, removedNames: [] }, 900);
  const content = listingLines(skills).join('\n');
  const listing = { content, skillCount: skills.length, isInitial: true, names: namesOf(skills) };
  announce(thread, { type: 'skill_listing', ...listing }, content.length);
}

/** What the client loads before a thread's first request, and again after a compaction. */
export function writeListings(thread: Thread): void {
  const { modern } = thread.session;
  if (modern) listSurroundings(thread);
  if (modern && !thread.agentId) listDeferredToolsAndAgents(thread);
  if (!thread.agentId) listServersAndSkills(thread);
  if (modern) writeShape(thread, true);
  else thread.shapeHash = '';
}

/** A path-scoped rule, which loads once a file it covers is read. */
export function loadRule(thread: Thread): void {
  const { world, plan, cwd } = thread.session;
  const chosen = world.random.weighted(plan.project.rules);
  const { name } = chosen;
  if (thread.loadedRules.includes(name)) return;
  thread.loadedRules.push(name);
  const displayPath = `.claude/rules/${name}.md`;
  const path = `${cwd}/${displayPath}`;
  const rule = ruleText(chosen);
  const content = { path, type: 'Project', content: rule, globs: ['src'], isRule: thread.session.modern || undefined };
  announce(thread, { type: 'nested_memory', path, content, displayPath }, rule.length);
}
