// Lets scripts import the shipped tables as text, as the bundler does.
const { readFileSync } = require('node:fs');

require.extensions['.tsv'] = (module, file) => {
  module.exports = readFileSync(file, 'utf8');
};
