export interface McpTool {
  /** As the client names it: `mcp__SERVER__TOOL`. */
  name: string;
  description: string;
  /** How often it is chosen. At zero it is loaded but never used. */
  weight: number;
  /** Its one required parameter. */
  takes: 'query' | 'sql' | 'table' | 'id' | 'url' | 'selector';
  /** Tools with the same job overlap: a model can mistake one for the other. */
  job?: string;
}

type Entry = [weight: number, takes: McpTool['takes'], description: string, job?: string];

function server(name: string, tools: Record<string, Entry>): McpTool[] {
  return Object.entries(tools).map(([tool, [weight, takes, description, job]]) => ({
    name: `mcp__${name}__${tool}`,
    description,
    weight,
    takes,
    job,
  }));
}

export const SERVERS = {
  tracker: server('tracker', {
    get_issue: [8, 'id', 'Get an issue by its id, with its description, status and comments.', 'get issue'],
    search_issues: [4, 'query', 'Search issues by keyword and return the matching titles and ids.', 'search issues'],
    add_comment: [1, 'id', 'Post a comment on a ticket as the signed-in user.'],
    list_sprints: [0, 'query', "List a board's sprints with their dates and goals."],
  }),
  github: server('github', {
    get_issue: [2, 'id', 'Get an issue by its number, with its description, state and comments.', 'get issue'],
    search_issues: [2, 'query', 'Search issues by keyword and return the matching titles.', 'search issues'],
    get_pull_request: [4, 'id', "Fetch a pull request's diff, reviewers and merge state."],
    list_checks: [2, 'id', 'Show which CI checks passed or failed on a commit.'],
  }),
  postgres: server('postgres', {
    query: [8, 'sql', 'Run a read-only SQL query against the database and return the rows.', 'run sql'],
    describe_table: [3, 'table', 'Describe a table: its columns, types and indexes.', 'describe table'],
    explain: [1, 'sql', "Show the planner's steps and estimated cost for a statement."],
  }),
  warehouse: server('warehouse', {
    run_query: [9, 'sql', 'Run a read-only SQL query against the warehouse and return the rows.', 'run sql'],
    describe_table: [2, 'table', 'Describe a table: its columns, types and partitions.', 'describe table'],
    list_tables: [2, 'query', 'List the tables of a dataset, with their row counts.'],
    export_table: [0, 'table', 'Copy a dataset to object storage as Parquet files.'],
  }),
  scheduler: server('scheduler', {
    get_run: [3, 'id', 'Show the state and duration of each task in a pipeline run.'],
    get_task_log: [3, 'id', "Download the log of one task's latest attempt."],
    list_pipelines: [1, 'query', 'List pipelines with their owners and schedules.'],
    trigger_run: [1, 'id', 'Start a pipeline now, outside its schedule.'],
    clear_task: [0.5, 'id', 'Mark a failed task for another attempt.'],
  }),
  wiki: server('wiki', {
    search_pages: [0, 'query', 'Find wiki pages whose title or text holds the given words.'],
    get_page: [0, 'id', 'Read one wiki page as Markdown.'],
    edit_page: [0, 'id', 'Replace a section of a wiki page and record a revision.'],
  }),
  browser: server('browser', {
    navigate: [9, 'url', 'Open a URL in the current tab and wait for it to load.'],
    click: [6, 'selector', 'Click the element that matches a selector.'],
    snapshot: [7, 'selector', 'Capture the current page or one element, to see what it shows.', 'capture'],
    take_snapshot: [2, 'selector', 'Capture the current page or one element as an image.', 'capture'],
    drag: [0, 'selector', 'Drag from one point and drop at another.'],
    upload_file: [0, 'selector', 'Choose local files for a file input.'],
  }),
  metrics: server('metrics', {
    query_range: [6, 'query', 'Evaluate a PromQL expression over a span of time.'],
    list_alerts: [3, 'query', 'List the alerts that are firing, with their labels.'],
    silence_alert: [0, 'id', 'Mute notifications for a number of hours.'],
  }),
  designs: server('designs', {
    get_frame: [0, 'id', "Export a design frame's layout, colours and text styles."],
    list_files: [0, 'query', "List the team's design files by last change."],
  }),
};

export function serverOf(mcpTool: string): string {
  return mcpTool.split('__')[1] ?? mcpTool;
}
