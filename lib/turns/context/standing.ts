// What stands before the conversation in every prompt, estimated from the sizes that the client recorded.

import { CHARS_PER_TOKEN } from '@/lib/core/context/token-estimate';
import type { ListedComponent } from '@/lib/core/facts';
import type { ComponentKind } from '@/lib/core/vocabulary';
import type { Turn } from '../turns';

export const STANDING_PARTS = ['tools', 'system', 'unitemised', 'instructions', 'skills'] as const;
export type StandingPart = (typeof STANDING_PARTS)[number];

/** `schemas` are MCP tools sent whole, which a setup's `toolChars` includes. */
type Heap = 'instructions' | 'skills' | 'deferred' | 'schemas';

const HEAPS: Partial<Record<ComponentKind, Heap>> = {
  skill: 'skills',
  command: 'skills',
  agent: 'skills',
  instructions: 'instructions',
  rule: 'instructions',
  'mcp-server': 'instructions',
};

/** A deferred tool is listed by its name alone, on a line. */
function heapOf({ kind, name, chars }: ListedComponent): Heap | undefined {
  if (kind !== 'mcp-tool') return HEAPS[kind];
  return chars <= name.length + 1 ? 'deferred' : 'schemas';
}

export class Standing {
  readonly #listed = new Map<string, number>();
  readonly #chars: Record<Heap, number> = { instructions: 0, skills: 0, deferred: 0, schemas: 0 };
  #systemChars: number | null = null;
  #toolChars: number | null = null;
  #startup: number | undefined;

  #load(component: ListedComponent): void {
    const heap = heapOf(component);
    if (!heap || component.chars === 0) return;
    // Listings overlap, and are sent again after a compaction.
    const key = `${heap}\0${component.kind}\0${component.name}`;
    this.#chars[heap] += component.chars - (this.#listed.get(key) ?? 0);
    this.#listed.set(key, component.chars);
  }

  /** Whole tokens, together no more than the turn's prompt. */
  at({ request: { setup, prompt }, loaded }: Turn): Record<StandingPart, number> {
    for (const component of loaded) this.#load(component);
    this.#systemChars = setup?.systemChars ?? this.#systemChars;
    this.#toolChars = setup?.toolChars ?? this.#toolChars;

    const { instructions, skills, deferred, schemas } = this.#chars;
    const [system, tools] = [this.#systemChars ?? 0, (this.#toolChars ?? schemas) + deferred];
    const charsPerToken = Math.max(CHARS_PER_TOKEN, (system + tools + instructions + skills) / Math.max(prompt, 1e-9));
    const tokens = (chars: number): number => Math.floor(chars / charsPerToken);
    const rest = prompt - tokens(system) - tokens(tools) - tokens(instructions) - tokens(skills);

    // Where a source gives no sizes, the first prompt is mostly system prompt and tools, and not messages.
    this.#startup = Math.min(this.#startup ?? rest, rest);
    const unitemised = this.#systemChars === null || this.#toolChars === null ? this.#startup : 0;
    return {
      tools: tokens(tools),
      system: tokens(system),
      unitemised,
      instructions: tokens(instructions),
      skills: tokens(skills),
    };
  }
}
