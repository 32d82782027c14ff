// Runs before every npm script. It is plain, old JavaScript, so that any Node can say what is wrong.
var fs = require("fs");
var path = require("path");

/** @param {string} advice */
function stop(advice) {
  console.error(advice);
  process.exit(2);
}

var major = Number(process.versions.node.split(".")[0]);
var minor = Number(process.versions.node.split(".")[1]);
if (!(major >= 24 || (major === 22 && minor >= 13) || (major === 20 && minor >= 19))) {
  stop("Node " + process.versions.node + " will not do. Install the LTS from https://nodejs.org");
}

["typescript", "ts-node", "vitest"].forEach(function (tool) {
  if (!fs.existsSync(path.join(__dirname, "..", "node_modules", tool, "package.json"))) {
    stop('The tools are not installed yet. Run "npm ci", then try again.');
  }
});
