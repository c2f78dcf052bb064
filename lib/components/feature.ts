import type { Db } from '@/db/client';
import type { Audiences, ComponentName, ComponentReads, Decision, DecisionInput } from '@/lib/core/answers';
import { componentKey, unknownComponent } from '@/lib/core/components/names';
import { savingOnOffer } from '@/lib/core/components/verdicts';
import type { Query } from '@/lib/core/query';
import { validate } from '@/lib/core/validate';
import type { Feature, FeatureContext } from '@/lib/feature/feature';
import { readInventories } from '@/lib/harness/inventories';
import { audiencesIn } from './audiences';
import { decisionSchema, readDecisions, storeDecision } from './decisions';
import { detailOf } from './detail';
import { remembered } from './evidence/loadouts';
import { DIGESTS, DigestStore } from './evidence/store';
import { Judgement } from './judging/judgement';
import { retirementsIn } from './retirements';
import { componentsIn, sessionsIn } from './usage';

/** With nothing new to go on, the present is judged again this often, since days and snoozes end. */
const JUDGE_EVERY_MS = 60_000;

export interface ComponentMethods extends ComponentReads {
  decide(input: DecisionInput): Promise<Decision>;
}

function judge(db: Db): (at?: number) => Promise<Judgement> {
  const store = new DigestStore(db);
  let latest: { inputs: unknown[]; judgement: Judgement } | undefined;
  return async (at) => {
    const now = Date.now();
    const [history, inventories] = [await store.read(), await readInventories(db)];
    const decisions = await readDecisions(db, at ?? now);
    if (at !== undefined) return new Judgement(history, inventories, decisions, at);

    const inputs = [history, decisions.length, Math.floor(now / JUDGE_EVERY_MS), ...inventories.current];
    if (latest?.inputs.length !== inputs.length || latest.inputs.some((input, nth) => input !== inputs[nth])) {
      // A machine whose clock runs ahead must not have its sessions left out.
      const present = Math.max(now, history.sessions.at(-1)?.startedAt ?? 0);
      latest = { inputs, judgement: new Judgement(history, inventories, decisions, present) };
    }
    return latest.judgement;
  };
}

export function componentsFeature({ db, fresh }: FeatureContext): Feature<ComponentMethods> {
  const judgeAt = judge(db);
  const judgementAt = fresh((_, at?: number) => judgeAt(at), DIGESTS);
  const audiences = new WeakMap<Judgement, Audiences>();
  const methods: ComponentMethods = {
    async audiences() {
      const judgement = await judgementAt();
      return remembered(audiences, judgement, () => audiencesIn(judgement.survey));
    },
    async components(query: Query, at?: number) {
      const judgement = await judgementAt(at);
      return componentsIn(judgement, await sessionsIn(db, query, judgement), query);
    },
    async component(query: Query, component: ComponentName, at?: number) {
      const judgement = await judgementAt(at);
      return detailOf(judgement, component, await sessionsIn(db, query, judgement), query.tz);
    },
    async verdicts(at) {
      const judgement = await judgementAt(at);
      const rows = [...judgement.verdicts.values()];
      return { rows, monthlySavingUsd: savingOnOffer(rows), judgedAt: new Date(judgement.at).toISOString() };
    },
    decisions: async (at) => ({ rows: await readDecisions(db, at) }),
    async retirements(query, at) {
      const judgement = await judgementAt(at);
      return { rows: retirementsIn(judgement, await sessionsIn(db, query, judgement)) };
    },
    async decide(input) {
      const decision = validate(decisionSchema, input);
      const judged = (await judgementAt(decision.at)).verdicts.get(componentKey(decision));
      if (judged) return storeDecision(db, decision, judged);
      throw unknownComponent(decision);
    },
  };
  return { methods, derivations: [DIGESTS] };
}
