// The commands of Wordle's grader bundle.

import { main } from "../cli/main";
import { bundledWordle } from "../wordle/bundled";
import { argumentsOfBundle, shippedCommands } from "./shipped-commands";

void main(__filename, shippedCommands, bundledWordle, argumentsOfBundle());
