import type { Commands } from "../cli/command";
import type { Assignment, SuiteSource } from "../engine/assignment";
import type { Files } from "./contents";

/** What an assignment has in the kit, and nowhere else. Paths start at the root. */
export interface KitAssignment extends Assignment {
  suites: { public: SuiteSource; full: SuiteSource };
  solution: string;
  commands: Commands<KitAssignment>;
  release: {
    /** Folders whose files go into the template and the bundle as they are. */
    template: string;
    bundle: string;
    /** Holds score.yml and classroom.yml. */
    workflows: string;
    /** Files that the hidden checks read, or that have to go with them. */
    bundleData: string[];
    /** Modules that can answer the assignment, rightly or not. None may leave the kit. */
    secretModules: string[];
    /** Looks through code for a working answer. Each finding is one sentence. */
    findLeaks(files: Files): Promise<string[]>;
  };
}
