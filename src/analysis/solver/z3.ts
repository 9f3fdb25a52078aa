import { createRequire } from 'node:module';

/** The few entries of Z3's C interface that are used, as WebAssembly exposes them. */
interface Module {
  HEAPU8: Uint8Array;
  UTF8ToString(address: number): string;
  _malloc(bytes: number): number;
  _free(address: number): void;
  _set_noop_error_handler(context: number): void;
  _Z3_mk_config(): number;
  _Z3_del_config(config: number): void;
  _Z3_mk_context(config: number): number;
  _Z3_del_context(context: number): void;
  _Z3_eval_smtlib2_string(context: number, script: number): number;
}

export interface Z3 {
  /** Runs SMT-LIB commands and gives what they print. It blocks the thread, so this belongs in a worker. */
  run(script: string): string;
  close(): void;
}

let loading: Promise<Module> | undefined;

export async function openZ3(): Promise<Z3> {
  // The package's own wrapper starts a thread for each call, which costs more than most questions do.
  loading ??= createRequire(import.meta.url)('z3-solver/build/z3-built.js')({ printErr() {} }) as Promise<Module>;
  const z3 = await loading;
  const config = z3._Z3_mk_config();
  const context = z3._Z3_mk_context(config);
  z3._Z3_del_config(config);
  z3._set_noop_error_handler(context);
  return {
    run(script) {
      const bytes = new TextEncoder().encode(`${script}\0`);
      const address = z3._malloc(bytes.length) >>> 0;
      z3.HEAPU8.set(bytes, address);
      const reply = z3.UTF8ToString(z3._Z3_eval_smtlib2_string(context, address) >>> 0);
      z3._free(address);
      return reply;
    },
    close: () => z3._Z3_del_context(context),
  };
}
