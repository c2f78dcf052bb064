/** What a change in spend is split into. */
export const CHANGE_CAUSES = ['volume', 'modelMix', 'cache', 'price'] as const;
export type ChangeCause = (typeof CHANGE_CAUSES)[number];
