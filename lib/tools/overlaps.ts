import { sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import { listings, loads, toolOverlaps } from '@/db/schema';
import type { OverlapRow } from '@/lib/core/answers';
import { compareText, groupBy, sumOf } from '@/lib/core/collections';
import type { Query } from '@/lib/core/query';
import { jobOf, namesOverlap, purposeOf } from '@/lib/core/tools/purposes';
import { scopeOf, USAGE } from '@/lib/usage/scope';
import { readConfusion } from './confusion';
import { readTools } from './tools';

/** Only tools that are offered side by side can be taken for each other. */
async function offeredTogether(db: Db, query: Query): Promise<string[][]> {
  // An array makes the planner look the sessions up, rather than read every load there has been.
  const sets = await rowsOf<{ tools: string[] }>(
    db,
    sql`select distinct jsonb_path_query_array(components, '$[*] ? (@.kind == "mcp-tool").name') as tools from ${listings}
        where id in (select listing from ${loads}
          where session = any(array(select distinct f.session ${scopeOf(USAGE, query)})))`,
  );
  return sets.map(({ tools }) => tools);
}

const pairKey = (a: string | null, b: string | null): string => [a, b].sort(compareText).join('>');

function pairsNamedAlike(tools: string[]): string[] {
  const known = tools.flatMap((tool) => {
    const purpose = purposeOf(tool);
    return purpose ? [{ tool, purpose }] : [];
  });
  return [...groupBy(known, ({ purpose }) => purpose.verb).values()].flatMap((alike) =>
    alike.flatMap((a) =>
      alike.filter((b) => a.tool < b.tool && namesOverlap(a.purpose, b.purpose)).map((b) => pairKey(a.tool, b.tool)),
    ),
  );
}

export async function readOverlaps(db: Db, query: Query): Promise<{ rows: OverlapRow[] }> {
  const calls = new Map((await readTools(db, query)).rows.map(({ tool, calls }) => [tool ?? '', calls]));
  const ownTools = [...calls.keys()].filter(jobOf);
  const sets = (await offeredTogether(db, query)).map((tools) => new Set([...tools, ...ownTools]));
  const named = new Set(sets.flatMap((tools) => pairsNamedAlike([...tools])));
  const described = (await db.select().from(toolOverlaps)).filter(({ tool, other }) =>
    sets.some((set) => set.has(tool) && set.has(other)),
  );
  const similarities = new Map(described.map(({ tool, other, similarity }) => [pairKey(tool, other), similarity]));
  const confusions = groupBy((await readConfusion(db, query)).rows, ({ fromTool, toTool }) =>
    pairKey(fromTool, toTool),
  );

  const rows = [...new Set([...named, ...similarities.keys()])].sort(compareText).map((pair) => {
    const [tool = '', other = ''] = pair.split('>');
    return {
      tool,
      other,
      sameName: named.has(pair),
      similarity: similarities.get(pair) ?? null,
      calls: calls.get(tool) ?? 0,
      otherCalls: calls.get(other) ?? 0,
      confusions: sumOf(confusions.get(pair) ?? [], ({ count }) => count),
    };
  });
  return { rows: rows.sort((a, b) => b.confusions - a.confusions || b.calls + b.otherCalls - a.calls - a.otherCalls) };
}
