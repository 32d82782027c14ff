// A module that is simply imported, where coverage and a debugger can see it run. Nothing
// contains it, so this is for one's own code alone.

import { unpack, type Runner } from "../core/probe";
import { bounded, faultOf, packAll } from "../sandbox/child/harness";

export function directRunner(module: object): Runner {
  return {
    async ask(probe, inputs) {
      const answers: unknown[] = [];
      const log = { head: [], tail: [], count: 0 };
      try {
        for (const input of unpack(inputs.packed)) {
          answers.push(bounded(probe.run(module as never, input as never)));
        }
        return { answers: packAll(answers), fault: null, log };
      } catch (thrown) {
        return { answers: packAll(answers), fault: faultOf(thrown), log };
      }
    },
  };
}
