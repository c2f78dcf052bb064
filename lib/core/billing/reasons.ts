/** Why billed and observed may differ. Each is an inference from daily sums, not a finding. */
export const GAP_REASONS = {
  'twin-accounts': {
    title: 'Same figures in two accounts',
    advice: 'Two accounts hold identical figures, so one organisation may be stored under two names. Remove one.',
  },
  'not-observable': {
    title: 'Only on the bill',
    advice: 'Cursor’s requests are not observed, so all of its bill is a gap.',
  },
  fee: {
    title: 'Fee outside any model',
    advice:
      'Such as web search or code execution. Observed cost counts web searches under their model, and no other fee.',
  },
  'not-itemised': {
    title: 'Not split by model',
    advice: 'Only the day’s total can be compared. Export grouped by model or line item, or add an admin key.',
  },
  'day-open': {
    title: 'Day was not over',
    advice: 'The figures were taken before the provider had closed the day. Pull or export again later.',
  },
  unpriced: {
    title: 'No known rate',
    advice: 'Some tokens have no price, so one side is too low. Set the model’s rate in Settings.',
  },
  midnight: {
    title: 'Across midnight',
    advice:
      'The next or previous day has the opposite gap: the provider put some requests on the other side of 00:00 UTC.',
  },
  'priority-tier': {
    title: 'Priority Tier',
    advice: 'Anthropic’s cost report leaves out Priority Tier usage, which is paid for by commitment.',
  },
  rates: {
    title: 'Different rates',
    advice:
      'The price per token differs, as with a discount or a surcharge. Set your own rates or discounts in Settings.',
  },
  'output-cut-short': {
    title: 'Output not recorded in full',
    advice: 'Transcripts lack some requests’ final output count. “harnessmeter connect” adds telemetry, which has it.',
  },
  'other-api-use': {
    title: 'API use outside Claude Code',
    advice:
      'Anthropic attributes only part of these tokens to Claude Code. Other programs use the organisation’s keys.',
  },
  unobserved: {
    title: 'Usage that was not observed',
    advice: 'Other people, machines or programs share the account, or requests are missing from the transcripts.',
  },
  'paid-otherwise': {
    title: 'Paid another way',
    advice:
      'More was observed than billed: a subscription, another account or a gateway paid, or the export was filtered.',
  },
} as const;

export type GapReason = keyof typeof GAP_REASONS;
