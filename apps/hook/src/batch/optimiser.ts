/**
 * Node 20 optimises so eagerly that over some thousand lines its compiler costs more than it gains. That, and
 * collecting garbage in parallel, takes processors from the helpers. Later versions have a cheaper tier and other flags.
 *
 * Compiled code holds only under the flags it was made with, Node's own included. So this comes after the helpers have
 * started, and before the engine is loaded.
 */
export function restrainOptimiser(): void {
  if (!process.versions.v8.startsWith('11.3.')) return;
  const { setFlagsFromString } = require('node:v8') as typeof import('node:v8');
  setFlagsFromString('--interrupt-budget=2000000 --no-regexp-peephole-optimization --no-parallel-scavenge');
}
