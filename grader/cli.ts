#!/usr/bin/env node
import { commands } from "./entries/kit-commands";
import { main } from "./cli/command";

void main(commands);
