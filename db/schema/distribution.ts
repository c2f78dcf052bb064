// Where Citus keeps each table. A test fails for a table that is missing here.

/** The large tables, by their distribution column. Those that share a column are stored side by side. */
export const DISTRIBUTED_BY = {
  // A session id is no use for events: a fork changes it.
  id: ['requests', 'tool_calls', 'confusions', 'compactions', 'component_uses', 'hook_runs', 'signals'],
  session: [
    ...['sessions', 'threads', 'loads', 'aliases', 'usage_slots', 'tool_slots', 'matched_compactions'],
    ...['agent_runs', 'agent_loops', 'agent_flags', 'agent_teams', 'signal_slots', 'work_slots'],
    ...['pull_request_branches', 'cache_misses', 'cold_starts', 'cache_slots', 'component_sessions'],
    ...['context_slots', 'carry_slots', 'compaction_costs', 'confusion_slots', 'skill_triggers'],
    ...['conflicts', 'disputed_events'],
  ],
  machine: ['source_files'],
};

/** Small, and joined to the large ones, so every node has a copy. */
export const COPIED = ['memberships', 'former_teams'];

/** These stay on the coordinator, as ordinary tables. Servers take turns through the rows of several. */
export const ON_COORDINATOR = [
  ...['migrations', 'pricing', 'rollup_state', 'derivations', 'stale_sessions', 'session_revisions'],
  ...['machines', 'receipts', 'plan_limits', 'listings', 'setups'],
  ...['inventories', 'harness_folders', 'tool_overlaps', 'component_decisions', 'bill_accounts', 'bill_days'],
  ...['alerts', 'alert_rules', 'alert_state', 'silences', 'session_starts'],
  ...['channels', 'notices', 'outbox', 'team_settings', 'review_schedule'],
  ...['users', 'logins', 'credentials', 'verifications', 'sign_in_attempts', 'signing_secret'],
  ...['retention', 'frozen_sessions', 'erasures', 'tombstones'],
  ...['invitations', 'keys', 'audit_log', 'privacy', 'saved_views'],
];
