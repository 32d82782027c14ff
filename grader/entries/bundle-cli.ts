// The commands of the grader bundle. GitHub starts an action with no arguments.

import { main } from "../cli/command";
import { shippedCommands } from "./shipped-commands";
import { fullPlan } from "../wordle/full-suite";

const args = process.argv.slice(2);
const isAction = args.length === 0 && process.env.INPUT_COMMAND !== undefined;
void main(shippedCommands(fullPlan), isAction ? ["action"] : args);
