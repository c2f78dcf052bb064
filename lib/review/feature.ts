import type { ReviewQuery, ReviewReads } from '@/lib/core/answers';
import { instant } from '@/lib/core/instants';
import { DELIVERY_JOB } from '@/lib/delivery/enqueue';
import type { Feature, FeatureContext } from '@/lib/feature/feature';
import { reviewThrough } from './review';

const CHECK_EVERY_MS = 30_000;

export interface ReviewMethods extends ReviewReads {
  changeReviewSchedule(input: unknown): ReturnType<ReviewReads['reviewSchedule']>;
  sendReview(query: ReviewQuery): Promise<{ channels: number }>;
}

export function reviewFeature({ db, reader, channelReader, wake }: FeatureContext): Feature<ReviewMethods> {
  const methods: ReviewMethods = {
    review: (query) => reviewThrough(db, reader(), query),
    async reviewSchedule() {
      const { readSchedule, sendingsAround } = await import('./schedule');
      const [schedule, { timeZone }] = [await readSchedule(db), await reader().team()];
      const { nextAt } = sendingsAround(schedule, timeZone, Date.now());
      return { ...schedule, timeZone, nextAt: schedule.enabled ? instant(nextAt) : null };
    },
    async changeReviewSchedule(input) {
      await (await import('./schedule')).changeSchedule(db, input);
      return methods.reviewSchedule();
    },
    async sendReview(query) {
      const channels = await (await import('./send')).sendReviewNow(db, await (await channelReader()).review(query));
      wake(DELIVERY_JOB);
      return { channels };
    },
  };

  let started = false;
  async function sendIfDue(): Promise<void> {
    // Not at the start: a laptop that was off over the weekend has files to read first.
    if (started && (await (await import('./send')).sendDueReview(db, await channelReader(), Date.now())) > 0)
      wake(DELIVERY_JOB);
    started = true;
  }
  return { methods, jobs: [{ name: 'review', everyMs: CHECK_EVERY_MS, run: sendIfDue }] };
}
