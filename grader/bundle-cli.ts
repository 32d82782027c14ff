// The commands of the grader bundle. GitHub starts an action with no arguments.

import { main } from "./commands/command";
import { shippedCommands } from "./commands/shipped";
import { fullPlan } from "./plans";

const args = process.argv.slice(2);
const isAction = args.length === 0 && process.env.INPUT_COMMAND !== undefined;
void main(shippedCommands(fullPlan), isAction ? ["action"] : args);
