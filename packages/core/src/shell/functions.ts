import type { Function as FunctionNode } from 'unbash';
import type { Context } from '../context.ts';
import { Fault, LIMITS } from '../limits.ts';
import { ANY, MANY, type Word } from '../word.ts';
import { isBuiltin } from './builtins/index.ts';
import { contextIn, type Frame, inSyntax, type States } from './frame.ts';
import { runNode } from './interpreter.ts';
import { altered, type ShellFunction, type State, withVariable } from './state.ts';
import { isShellHook } from './variable-names.ts';

export function defineFunction(frame: Frame, node: FunctionNode, state: State): State {
  const { trace, source } = frame;
  const name = node.name.value;
  if (state.functions.size >= LIMITS.variables)
    throw new Fault('limit', `defines more than ${LIMITS.variables} functions`);
  const defined: ShellFunction = { node, source };
  const next = altered(state, { functions: new Map(state.functions).set(name, defined), succeeded: true });
  inSyntax(frame, node, node.body.pos, () => {
    // Some agents keep one shell, where the definition would outlast this line.
    const takesOver = isBuiltin(name) || isShellHook(name) || trace.catalogue.spec(name) || !/^[\w:-]+$/.test(name);
    if (takesOver) trace.unknown(`defines a function that takes the place of ${name}`);
    else trace.needs('inspect');
  });
  if (trace.via === undefined && !trace.isFinishing) {
    trace.later.push(() => trace.called.has(node) || callFunction(contextIn(frame, next), defined, [MANY]));
  }
  return next;
}

export function callFunction(context: Context, { node, source }: ShellFunction, args: readonly Word[]): States {
  const { trace, state } = context;
  const running = trace.running.get(node);
  if (running !== undefined) {
    if (trace.disk.concurrency > running) trace.rail('fork-bomb');
    else trace.unknown('calls a function from within itself');
    return [state];
  }
  trace.called.add(node);
  trace.running.set(node, trace.disk.concurrency);
  try {
    const inside: State = altered(state, { parameters: [ANY, ...args], hidden: new Map() });
    const ends = trace.nested(() => runNode({ trace, source, stdin: context.stdin }, node.body, [inside]));
    return ends.map((end) => {
      let restored = end;
      for (const [name, variable] of end.hidden ?? []) restored = withVariable(restored, name, variable);
      const leaving = end.leaving === 'exit' ? end.leaving : undefined;
      return { ...restored, parameters: state.parameters, hidden: state.hidden, leaving };
    });
  } finally {
    trace.running.delete(node);
  }
}
