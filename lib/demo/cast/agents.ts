import type { Component } from './components';
import type { Family } from './models';

export interface AgentType extends Component {
  builtIn?: boolean;
  /** Without one it inherits its parent's model. */
  family?: Family;
  readOnly?: boolean;
  /** Whether it hands work to subagents of its own. */
  delegates?: boolean;
}

export const GENERAL_AGENT: AgentType = {
  name: 'general-purpose',
  weight: 3,
  builtIn: true,
  delegates: true,
  description: 'General-purpose agent for researching complex questions and carrying out multi-step tasks.',
};
export const EXPLORE_AGENT: AgentType = {
  name: 'Explore',
  weight: 6,
  builtIn: true,
  family: 'haiku',
  readOnly: true,
  description: 'Fast read-only agent for finding files and answering questions about a codebase.',
};
const PLAN_AGENT: AgentType = {
  name: 'Plan',
  weight: 1,
  builtIn: true,
  readOnly: true,
  description: 'Software architect agent for designing implementation plans.',
};
export const REVIEWER: AgentType = {
  name: 'code-reviewer',
  weight: 4,
  family: 'sonnet',
  readOnly: true,
  description: 'Reviews a finished change for bugs and missing tests, without seeing how it was written.',
  declared: { reason: 'An author misses its own mistakes, so a second reader checks each change.', protected: true },
};

export const SHARED_AGENTS = [GENERAL_AGENT, EXPLORE_AGENT, PLAN_AGENT, REVIEWER];

export const AGENTS = {
  testWriter: {
    name: 'test-writer',
    weight: 3,
    family: 'sonnet',
    description: 'Writes unit and contract tests for a handler, using the fixtures that exist.',
    declared: { reason: 'Keeps long test output out of the main context.' },
  },
  soapExpert: {
    name: 'soap-expert',
    weight: 0,
    family: 'sonnet',
    description:
      "Knows the old payment provider's SOAP interface. Use for WSDL changes, envelope signing, fault codes and anything under the legacy gateway.",
  },
  uiTester: {
    name: 'ui-tester',
    weight: 2,
    family: 'sonnet',
    description: 'Walks through a flow in the browser and reports what breaks, with steps to reproduce it.',
    declared: { reason: 'Page snapshots fill the main context within a few clicks.' },
  },
  translator: {
    name: 'translator',
    weight: 0,
    family: 'haiku',
    description: 'Translates new interface strings into German, French and Korean, keeping placeholders intact.',
    declared: { reason: 'Strings shipped untranslated.', 'delete-when': { 'days-unused': 60 } },
  },
  queryTuner: {
    name: 'query-tuner',
    weight: 1.5,
    readOnly: true,
    description: 'Reads the plan of a slow query and proposes indexes or a rewrite.',
    declared: { reason: 'Query plans are long, and only the conclusion matters.' },
  },
  securityReviewer: {
    name: 'security-reviewer',
    weight: 0.6,
    family: 'opus',
    description: 'Reviews infrastructure changes for open ports, wide permissions and unencrypted storage.',
    declared: { reason: 'Every change to production gets an independent security review.', protected: true },
  },
} satisfies Record<string, AgentType>;
