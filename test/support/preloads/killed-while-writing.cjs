// Kills the process halfway through writing the result of the note whose id is n5.
const fs = require('node:fs');

const { writeFileSync } = fs;
fs.writeFileSync = (path, content, ...rest) => {
  if (!String(content).includes('"id":"n5"')) return writeFileSync(path, content, ...rest);
  writeFileSync(path, content.slice(0, 50));
  process.kill(process.pid, 'SIGKILL');
};
