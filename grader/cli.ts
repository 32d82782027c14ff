import { runOrServe } from "./cli/main";
import { assignmentFor, runKit } from "./entries/kit";

void runOrServe(__filename, runKit, assignmentFor);
