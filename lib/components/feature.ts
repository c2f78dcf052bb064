import type { Audiences, ComponentName, ComponentReads, Decision, DecisionInput } from '@/lib/core/answers';
import { componentKey, unknownComponent } from '@/lib/core/components/names';
import { savingOnOffer } from '@/lib/core/components/verdicts';
import { instant } from '@/lib/core/instants';
import type { Query } from '@/lib/core/query';
import { validate } from '@/lib/core/validate';
import type { Feature, FeatureContext } from '@/lib/feature/feature';
import { readInventories } from '@/lib/harness/inventories';
import { audiencesIn } from './audiences';
import { decisionSchema, readDecisions, storeDecision } from './decisions';
import { detailOf } from './detail';
import { remembered } from './evidence/loadouts';
import { DIGESTS, DigestStore } from './evidence/store';
import type { Judgement } from './judging/judgement';
import { KeptJudgements, type Standing } from './kept-judgements';
import { retirementsIn } from './retirements';
import { componentsIn, sessionsIn } from './usage';

export interface ComponentMethods extends ComponentReads {
  decide(input: DecisionInput): Promise<Decision>;
}

function judge({ db, seesPart }: FeatureContext): (at?: number) => Promise<Standing> {
  const [store, kept] = [new DigestStore(db), new KeptJudgements()];
  return async (at) => {
    const now = Date.now();
    const [history, inventories] = [await store.read(seesPart()), await readInventories(db)];
    return kept.of(history, inventories, await readDecisions(db, at ?? now), now, at);
  };
}

export function componentsFeature(context: FeatureContext): Feature<ComponentMethods> {
  const { db, fresh } = context;
  const judgeAt = judge(context);
  const judgementAt = fresh((_, at?: number) => judgeAt(at), DIGESTS);
  const audiences = new WeakMap<Judgement, Audiences>();
  const methods: ComponentMethods = {
    async audiences() {
      const { judgement } = await judgementAt();
      return remembered(audiences, judgement, () => audiencesIn(judgement.survey));
    },
    async components(query: Query, at?: number) {
      const { judgement, sessions } = await judgementAt(at);
      return componentsIn(judgement, await sessionsIn(db, query, sessions), query);
    },
    async component(query: Query, component: ComponentName, at?: number) {
      const { judgement, sessions } = await judgementAt(at);
      return detailOf(judgement, component, await sessionsIn(db, query, sessions), query.tz);
    },
    async verdicts(at) {
      const { judgement } = await judgementAt(at);
      const rows = [...judgement.verdicts.values()];
      return { rows, monthlySavingUsd: savingOnOffer(rows), judgedAt: instant(judgement.at) };
    },
    decisions: async (at) => ({ rows: await readDecisions(db, at) }),
    async retirements(query, at) {
      const { judgement, sessions } = await judgementAt(at);
      return { rows: retirementsIn(judgement, await sessionsIn(db, query, sessions)) };
    },
    async decide(input) {
      const decision = validate(decisionSchema, input);
      const judged = (await judgementAt(decision.at)).judgement.verdicts.get(componentKey(decision));
      if (judged) return storeDecision(db, decision, judged);
      throw unknownComponent(decision);
    },
  };
  return { methods, derivations: [DIGESTS] };
}
