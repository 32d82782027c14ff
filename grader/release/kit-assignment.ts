import type { Commands } from "../cli/command";
import type { Assignment } from "../engine/assignment";
import type { Files } from "./contents";

/** What an assignment has in the kit, and nowhere else. */
export interface KitAssignment extends Assignment {
  solution: string;
  /** Looks through a release for working answers. Each finding is one sentence. */
  findLeaks(files: Files): Promise<string[]>;
  commands: Commands<KitAssignment>;
}
