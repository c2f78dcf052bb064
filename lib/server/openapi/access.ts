import { LOCAL_SENDER, may, type Right } from '@/lib/core/access';
import { NEEDED } from '../access/checks';
import { PERSON_HEADER } from '../receiver';

const PERSON = {
  name: PERSON_HEADER,
  in: 'header',
  description: 'Whose data it is, when it comes with a shared key and names nobody itself.',
  schema: { type: 'string' },
};

/** Who may call it: in a sentence for people, and in `x-right` and `security` for programs. */
export function accessOf(right: Right): { sentence: string; headers: object[]; 'x-right': Right; security: object[] } {
  const isOpenLocally = may(LOCAL_SENDER, right);
  const sentence =
    right === 'open' || right === 'operate'
      ? `It needs ${NEEDED[right]}.`
      : `On a team server it needs ${NEEDED[right]}. In local mode it needs ${NEEDED[isOpenLocally ? 'open' : 'operate']}.`;
  const security = [...(isOpenLocally ? [{}] : []), ...(right === 'open' ? [] : [{ bearer: [] }])];
  return { sentence, headers: right === 'receive' ? [PERSON] : [], 'x-right': right, security };
}
