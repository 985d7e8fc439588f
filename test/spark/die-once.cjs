// Preloaded into the command. The first process to print a result is killed in the middle of its second.
const { mkdirSync, writeSync } = require('node:fs');

const { write } = process.stdout;
let results = 0;
process.stdout.write = function (text, ...rest) {
  if (++results === 2 && isFirst()) {
    writeSync(1, text.slice(0, 20));
    process.kill(process.pid, 'SIGKILL');
  }
  return write.call(this, text, ...rest);
};

function isFirst() {
  try {
    mkdirSync(process.env.DEATH_MARK);
    return true;
  } catch {
    return false;
  }
}
