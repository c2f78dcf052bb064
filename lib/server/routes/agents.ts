import { FLAG_KINDS, TEAM_ORDERS, WORK_UNITS } from '@/lib/core/agents/flags';
import { choice, page, query } from '../params';
import { type Routes, route } from './route';

export const AGENTS_ROUTES: Routes = {
  'GET agents': route(
    {
      summary: 'Cost per agent type',
      description: 'Costliest first.',
      params: { query },
      answer: (a) => a.listOf(a.AgentRow),
    },
    ({ service, params }) => service.agents(params.query),
  ),
  'GET runs': route(
    {
      summary: 'Cost per thread',
      description: 'Costliest first.',
      params: { query, page },
      answer: (a) => a.listOf(a.ThreadRow),
    },
    ({ service, params }) => service.runs(params.query, params.page),
  ),
  'GET agent-flags': route(
    {
      summary: 'Long loops, wasteful delegation and other flags',
      description: 'Those that began within the period. Most avoidable cost first, then costliest.',
      params: { query, page, flag: choice(FLAG_KINDS, 'Only this kind.') },
      answer: (a) => a.AgentFlags,
    },
    ({ service, params }) => service.agentFlags(params.query, params.page, params.flag),
  ),
  'GET teams': route(
    {
      summary: 'Sessions that handed work to other agents',
      description: 'Whole teams whose lead session made a request within the period and filters.',
      params: { query, page, sort: choice(TEAM_ORDERS, 'What comes first. `size` by default.') },
      answer: (a) => a.Teams,
    },
    ({ service, params }) => service.teams(params.query, params.page, params.sort),
  ),
  'GET loops': route(
    {
      summary: 'The turns taken on each prompt',
      description: 'Those that began within the period, longest first.',
      params: { query, page },
      answer: (a) => a.Loops,
    },
    ({ service, params }) => service.loops(params.query, params.page),
  ),
  'GET interruptions': route(
    { summary: 'API errors, permission prompts and cap hits', params: { query }, answer: (a) => a.Interruptions },
    ({ service, params }) => service.interruptions(params.query),
  ),
  'GET plan-limits': route(
    {
      summary: "Readings of subscription plans' windows",
      description: 'Newest first. Only the period, client, person and team narrow them.',
      params: { query, page },
      answer: (a) => a.listOf(a.PlanLimitRow),
    },
    ({ service, params }) => service.planLimits(params.query, params.page),
  ),
  'GET work-costs': route(
    {
      summary: 'Cost per skill, branch or pull request',
      description: 'Costliest first.',
      params: { query, page, per: choice(WORK_UNITS, 'The unit of work. `skill` by default.') },
      answer: (a) => a.WorkCosts,
    },
    ({ service, params }) => service.workCosts(params.query, params.per ?? 'skill', params.page),
  ),
};
