// The commands of the student's template, which has the public checks alone.

import { main } from "../cli/main";
import { publicWordle } from "../wordle/public";
import { shippedCommands } from "./shipped-commands";

void main(shippedCommands, publicWordle);
