import type { Principal } from '@/lib/core/access';
import type { Privacy, TeamViewReads } from '@/lib/core/answers';
import type { Feature, FeatureContext } from '@/lib/feature/feature';
import { readPrivacy, setPrivacy } from '@/lib/privacy/setting';
import { Sight } from '@/lib/privacy/sight';
import { readQuiet } from './quiet';
import { changeView, readSavedViews, removeView, saveView } from './saved-views';

interface TeamViewActions {
  setPrivacy(privacy: Privacy): Promise<void>;
  /** What that person may see. Null while per-person figures are not limited. */
  sightOf(person: string | null): Promise<Sight | null>;
  saveView(asker: Principal, input: unknown): ReturnType<typeof saveView>;
  changeView(asker: Principal, id: string, input: unknown): Promise<void>;
  removeView(asker: Principal, id: string): Promise<void>;
}

export function teamViewsFeature({ db, fresh }: FeatureContext): Feature<TeamViewReads & TeamViewActions> {
  return {
    methods: {
      privacy: () => readPrivacy(db),
      setPrivacy: (privacy) => setPrivacy(db, privacy),
      sightOf: (person) => Sight.of(db, person),
      savedViews: (asker) => readSavedViews(db, asker),
      saveView: (...args) => saveView(db, ...args),
      changeView: (...args) => changeView(db, ...args),
      removeView: (...args) => removeView(db, ...args),
      quiet: fresh((_, query) => readQuiet(db, query, Date.now())),
    },
  };
}
