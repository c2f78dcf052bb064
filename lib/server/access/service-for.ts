import { object } from '@/collectors/fields';
import { decisionSchema } from '@/lib/components/decisions';
import { may, type Principal } from '@/lib/core/access';
import type { SilenceMatchers } from '@/lib/core/answers';
import { unknownComponent } from '@/lib/core/components/names';
import { Forbidden } from '@/lib/core/errors';
import { printable } from '@/lib/core/text';
import { validate } from '@/lib/core/validate';
import { shownAlertIds, silenceJudge } from '@/lib/privacy/alerts';
import { limitTo } from '@/lib/privacy/policies';
import { componentJudge, type Limit } from '@/lib/privacy/policy';
import { ONLY_THEIRS } from '@/lib/privacy/sight';
import type { Service } from '@/lib/service/service';

/** Nobody may act on an alert or a component that they cannot see. The other actions are for admins, or name nobody. */
function limitActions(service: Service, limit: Limit): Partial<Service> {
  return {
    async acknowledgeAlerts(ids, acknowledged) {
      const shown = await shownAlertIds(limit);
      if (!ids.every((start) => shown.some((id) => id.startsWith(start)))) throw new Forbidden(ONLY_THEIRS);
      return service.acknowledgeAlerts(ids, acknowledged);
    },
    async decide(input) {
      const decision = validate(decisionSchema, input);
      if (!(await componentJudge(limit))(decision)) throw unknownComponent(decision);
      return service.decide(decision);
    },
    async addSilence(input) {
      const given = Object.entries(object(object(input).matchers));
      const matchers: SilenceMatchers = Object.fromEntries(given.map(([name, value]) => [name, printable(`${value}`)]));
      if (!(await silenceJudge(limit)(matchers))) throw new Forbidden(ONLY_THEIRS);
      return service.addSilence(input);
    },
  };
}

/** What a route or a page is handed. It is the service itself unless the limit on per-person figures applies. */
export async function serviceFor(service: Service, principal: Principal): Promise<Service> {
  const isExempt = may(principal, 'admin') || !may(principal, 'read');
  const sight = isExempt ? null : await service.sightOf(principal.user?.person ?? null);
  if (!sight) return service;
  const limit = limitTo(sight, service);
  return { ...service, ...limit.limited, ...limitActions(service, limit) } as Service;
}
