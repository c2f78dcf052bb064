import type { SavingsReads } from '@/lib/core/answers';
import type { Feature, FeatureContext } from '@/lib/feature/feature';
import { readSavings } from './savings';

export function savingsFeature({ db, reader }: FeatureContext): Feature<SavingsReads> {
  return { methods: { savings: (query) => readSavings(db, reader(), query) } };
}
