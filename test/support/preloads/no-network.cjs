// Refuses every way that Node has to reach a network or start a program, and reports each attempt on standard error.
const { writeSync } = require('node:fs');
const dns = require('node:dns');

function refuse(owner, label, names) {
  for (const name of names) {
    owner[name] = () => {
      writeSync(2, `ATTEMPT ${label}.${name}\n`);
      throw new Error('No network.');
    };
  }
}

const net = require('node:net');
refuse(net.Socket.prototype, 'net', ['connect']);
refuse(net.Server.prototype, 'net', ['listen']);
refuse(require('node:dgram').Socket.prototype, 'dgram', ['bind', 'connect', 'send']);
for (const owner of [dns, dns.promises, dns.Resolver.prototype, dns.promises.Resolver.prototype]) {
  const queries = Object.getOwnPropertyNames(owner).filter((name) => /^(lookup|resolve|reverse)/.test(name));
  refuse(owner, 'dns', queries);
}
const children = require('node:child_process');
refuse(children.ChildProcess.prototype, 'child_process', ['spawn']);
refuse(children, 'child_process', ['spawnSync', 'execSync', 'execFileSync']);
require('node:module').syncBuiltinESMExports();
