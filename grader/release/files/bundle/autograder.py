"""Classroom 50 starts this in the student's checkout, and then reads ./result.json."""

import shutil
import subprocess
import sys
from pathlib import Path

node = shutil.which("node") or sys.exit('Node is missing. Give the assignment the runtime {"node": "24"}.')
grader = Path(__file__).resolve().parent / "index.js"
flags = ["--format", "classroom50", "--markdown", "release-body.md"]
run = subprocess.run([node, str(grader), "grade", ".", *flags], stdout=subprocess.PIPE)
if run.returncode != 0:
    sys.exit("The grader failed, which is not the student's fault.")
# The checkout may hold a link of this name, which must not be written through.
Path("result.json").unlink(missing_ok=True)
Path("result.json").write_bytes(run.stdout)
