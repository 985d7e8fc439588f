// Stands for a bug whose error quotes the note: any word that holds "Tripwire" fails when it is put in lower case.
const { toLowerCase } = String.prototype;
String.prototype.toLowerCase = function () {
  if (this.includes('Tripwire')) throw new TypeError(`Cannot handle "${this}"`);
  return toLowerCase.call(this);
};
