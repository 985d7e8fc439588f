// Kills a worker as it starts on a note that says "Poison", and the first worker to start on one that says "Mishap".
const { existsSync, writeFileSync } = require('node:fs');

const { toLowerCase } = String.prototype;
if (process.send) {
  String.prototype.toLowerCase = function () {
    const isMishap = this.includes('Mishap') && !existsSync('died');
    if (isMishap) writeFileSync('died', '');
    if (isMishap || this.includes('Poison')) process.kill(process.pid, 'SIGKILL');
    return toLowerCase.call(this);
  };
}
