import type { ContextReads } from '@/lib/core/answers';
import type { Feature, FeatureContext } from '@/lib/feature/feature';
import { TURN_ANALYSES } from '@/lib/turns/derivation';
import { readCompactionPoints, readCompactions, readCostedCompactions } from './compactions';
import { readOccupancy } from './occupancy';
import { readContextParts, readToolCarry } from './parts';
import { readContextPeaks } from './peaks';
import { readContext } from './threads';

export function contextFeature({ fresh }: FeatureContext): Feature<ContextReads> {
  return {
    methods: {
      context: fresh(readContext),
      contextPeaks: fresh(readContextPeaks),
      occupancy: fresh(readOccupancy),
      contextParts: fresh(readContextParts, TURN_ANALYSES),
      toolCarry: fresh(readToolCarry, TURN_ANALYSES),
      compactions: fresh(readCompactions),
      costedCompactions: fresh(readCostedCompactions, TURN_ANALYSES),
      compactionPoints: fresh(readCompactionPoints, TURN_ANALYSES),
    },
  };
}
