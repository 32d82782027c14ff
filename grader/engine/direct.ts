// A module that is simply imported, where coverage and a debugger can see it run. Nothing
// contains it, so this is for one's own code alone.

import { unpack, type Runner } from "../probe";
import { faultOf, packAnswer } from "../sandbox/child/harness";

export function directRunner(module: object): Runner {
  return {
    async ask(probe, inputs) {
      let answers = "";
      const log = { head: [], tail: [], count: 0 };
      try {
        for (const input of unpack(inputs.packed)) {
          answers += packAnswer(probe.run(module as never, input as never));
        }
        return { answers, fault: null, log };
      } catch (thrown) {
        return { answers, fault: faultOf(thrown), log };
      }
    },
  };
}
