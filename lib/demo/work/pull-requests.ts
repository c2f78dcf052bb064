import { instant } from '@/lib/core/instants';
import { writePrompt } from '../client/prompts';
import { type Thread, writeNote } from '../client/thread';
import { answer } from './conversation';
import { shell } from './tools';

const FIRST_NUMBER = 140;

/** Opens the branch's pull request, or pushes to the one it has. Either way the client links the session to it. */
export function pushForReview(thread: Thread): void {
  const { id, branch, plan, world } = thread.session;
  const prRepository = `example/${plan.project.name}`;
  const earlier = world.ledger.pullRequests.filter((one) => one.repository === prRepository);
  const known = earlier.find((one) => one.branch === branch);
  const pullRequest = known ?? {
    repository: prRepository,
    number: FIRST_NUMBER + earlier.length,
    branch,
    sessions: [],
  };
  const call = shell(thread, known ? `git push origin ${branch}` : `gh pr create --fill --head ${branch}`);
  const link = (): void => {
    const prUrl = `https://git.example.com/${prRepository}/pull/${pullRequest.number}`;
    writeNote(thread, 'pr-link', {
      prNumber: pullRequest.number,
      prUrl,
      prRepository,
      timestamp: instant(thread.clock),
    });
    pullRequest.sessions.push(id);
    if (!known) world.ledger.pullRequests.push(pullRequest);
  };
  writePrompt(thread);
  answer(thread, 1, () => [[{ ...call, run: (callId) => ({ ...call.run(callId), after: link }) }]]);
}
