import type { ToolReads } from '@/lib/core/answers';
import type { Feature, FeatureContext } from '@/lib/feature/feature';
import { readConfusion } from './confusion';
import { confusionDerivation } from './confusion-slots';
import { readOverlaps } from './overlaps';
import { readTools } from './tools';

export function toolsFeature({ fresh }: FeatureContext): Feature<ToolReads> {
  return {
    methods: {
      tools: fresh(readTools),
      confusion: fresh(readConfusion, confusionDerivation),
      toolOverlaps: fresh(readOverlaps, confusionDerivation),
    },
    derivations: [confusionDerivation],
  };
}
