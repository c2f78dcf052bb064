// Skills, instruction files and MCP servers, from the text that Codex itself puts before the model.
import type { EventFact, ListedComponent } from '@/lib/core/facts';
import { mcpServerOf } from '@/lib/core/tools/mcp-names';
import { addListing } from '../../builders';
import { list, name, object, text } from '../../fields';
import type { Json } from '../../format';
import { projectAt, withSlashes } from '../../projects';
import { addComponentUse } from '../../uses';
import { listed, mcpServers } from '../listings';
import { idWithin } from '../threads';
import type { Rollout } from './rollout';

const MOST_SKILLS = 500;
const SKILL_ENTRY = /^- ([\w.:@-]+): .*\(file: (.*)[\\/]SKILL\.md\)$/gm;
/** Long listings shorten paths: "- `r0` = `/home/dev/.codex/skills/.system`". */
const BUILT_IN_ROOT = /^- `(\w+)` = `.*[\\/]\.system`$/m;
const SKILL_FILE = /[\\/]([\w.@-]{1,100})[\\/]+SKILL\.md/g;
const INVOKED_SKILL = /^<skill>\s*<name>([\w.:@-]+)<\/name>/;
const INSTRUCTIONS = /^# AGENTS\.md instructions for (.+)\n/;

function skills({ state }: Rollout, listing: string): ListedComponent[] {
  const builtInRoot = listing.match(BUILT_IN_ROOT)?.[1];
  const entries = [...listing.matchAll(SKILL_ENTRY)].slice(0, MOST_SKILLS).map(([row, skill, path = '']) => {
    const folders = withSlashes(path).split('/');
    const builtIn = folders.includes('.system') || folders[0] === builtInRoot;
    return { chars: row.length + 1, skill: { name: name(skill) ?? '', folder: name(folders.at(-1)) ?? '', builtIn } };
  });
  state.skills = entries.map(({ skill }) => skill);
  return entries.flatMap(({ chars, skill }) => listed('skill', skill.name, chars, skill.builtIn));
}

/** Codex has no tool for skills: the model reads the skill's file. */
export function readSkillUse({ state, context }: Rollout, call: EventFact, input: string): void {
  if (!input.includes('SKILL.md')) return;
  for (const [, folder] of input.matchAll(SKILL_FILE)) {
    for (const skill of state.skills.filter((known) => known.folder === folder)) {
      addComponentUse(context, { ...call, id: idWithin(call, call.id, skill.name) }, 'skill', skill.name, skill);
    }
  }
}

/** A skill that the person names with `$` is put into the conversation. */
function readInvocation(rollout: Rollout, said: string): void {
  const [skill, place] = [name(said.match(INVOKED_SKILL)?.[1]), rollout.ownPlace];
  if (!skill || !place) return;
  const builtIn = rollout.state.skills.some((known) => known.name === skill && known.builtIn);
  addComponentUse(rollout.context, rollout.event(idWithin(place, 'skill', skill, rollout.at)), 'skill', skill, {
    builtIn,
  });
}

/** Codex joins all the files that apply into one text, so they are one component. */
function instructions({ context }: Rollout, said: string): ListedComponent[] {
  const directory = said.match(INSTRUCTIONS)?.[1];
  return directory ? listed('instructions', `${projectAt(context, directory).name}/AGENTS.md`, said.length) : [];
}

/** A fork is offered what its copied history lists, so that goes to the file's own session. */
function offer({ state, context }: Rollout, components: ListedComponent[]): void {
  const [own] = state.lineage;
  if (own)
    addListing(
      context,
      { session: own.root ?? own.parent ?? own.id, thread: own.parent ? own.id : '' },
      null,
      components,
    );
}

export function readMessage(rollout: Rollout, { role, content }: Json): void {
  for (const said of list(content).map((part) => text(object(part).text))) {
    if (role === 'developer' && said.startsWith('<skills_instructions>')) offer(rollout, skills(rollout, said));
    if (role !== 'user') continue;
    offer(rollout, instructions(rollout, said));
    readInvocation(rollout, said);
  }
}

export function readWorldState(rollout: Rollout, { state }: Json): void {
  // A change lists what was removed as null.
  const namespaces = Object.entries(object(object(state).tools)).filter(([, description]) => description !== null);
  offer(rollout, mcpServers(namespaces.flatMap(([namespace]) => mcpServerOf(namespace) ?? [])));
}
