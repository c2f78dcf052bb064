import { z } from 'zod';
import { rightForPage } from '@/lib/core/access-rules';
import type { SavedView } from '@/lib/core/answers';
import { isUserError } from '@/lib/core/errors';
import { parseQuery } from '@/lib/core/query';

const MOST_CHARS = 4000;
/** Sign-in secrets, and what the router adds for itself. */
const DROPPED = ['token', 'ticket', 'invitation', '_rsc'];
/** Without `.`, `\\` or an empty part, no browser can take it for another site, or resolve it to another page. */
const PLAIN_PATH = /^(\/|(\/[a-z-]+)+|\/sessions\/(?!(\.|%2e)+$)[\w%.~!*'()-]+)$/i;

type Address = Pick<SavedView, 'path' | 'search'>;

function addressIn(href: string, context: z.RefinementCtx): Address {
  const [, path = '', search = ''] = href.match(/^([^?#]*)\??([^#]*)/) ?? [];
  if (!PLAIN_PATH.test(path) || rightForPage(path) !== 'read' || path.startsWith('/views')) {
    context.addIssue('give a page of this dashboard that everybody may read, such as /sessions?period=7d');
  }
  const params = new URLSearchParams(search);
  for (const name of DROPPED) params.delete(name);
  try {
    parseQuery(params, 'UTC');
  } catch (error) {
    if (!isUserError(error)) throw error;
    context.addIssue(error.message);
  }
  return { path, search: params.toString() };
}

/** A path with its parameters. It never leads off this server. */
export const addressSchema = z.string().max(MOST_CHARS).transform(addressIn);
