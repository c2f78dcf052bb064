// Notices that the server has lost uploads that it acknowledged, as it has after any restore of an older copy.
import path from 'node:path';
import { z } from 'zod';
import { changeChoices } from './choices';
import type { Link } from './server-link';
import { readJson, writeJson } from './stored';

/** Numbers the uploads. The server counts them for as long as none is missing, and a hello compares the two counts. */
export function withContinuity(link: Link, folder: string, log: (message: string) => void): Link {
  const file = path.join(folder, 'uploads.json');
  const acknowledged = (): number => z.int().safeParse(readJson(file)).data ?? 0;
  return {
    async hello(waitingProjects) {
      const hello = await link.hello(waitingProjects);
      const [stored, sent] = [hello?.uploads, acknowledged()];
      if (stored === undefined || stored === sent) return hello;
      if (stored < sent) {
        log('The server has less than it acknowledged, as if restored from a backup. Sending the history again.');
        changeChoices(folder, { resendAt: Date.now() });
      }
      writeJson(file, stored);
      return hello;
    },
    async post(route, body, stillWanted) {
      if (route !== 'facts') return link.post(route, body, stillWanted);
      const upload = acknowledged() + 1;
      await link.post(route, body, stillWanted, upload);
      writeJson(file, upload);
    },
  };
}
