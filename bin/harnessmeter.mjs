#!/usr/bin/env node
import './require-node.mjs';

// A static import would be parsed before the check has run.
await import('../dist/cli.js');
