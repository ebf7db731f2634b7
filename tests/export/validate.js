// Usage: node validate.js PACKAGE FILE...
// Prints the errors and warnings of Khronos's validator, and fails if there are any.
"use strict";
const fs = require("fs");
const validator = require(process.argv[2]);

async function main() {
  for (const file of process.argv.slice(3)) {
    const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)));
    for (const issue of report.issues.messages.filter((message) => message.severity <= 1)) {
      console.log(`${file}: ${issue.code} at ${issue.pointer}: ${issue.message}`);
      process.exitCode = 1;
    }
    console.log(`${file}: ${report.issues.numErrors} errors`);
  }
}

main().catch((error) => {
  console.log(String(error));
  process.exitCode = 2;
});
