// Makes standard error pass for a terminal.
process.stderr.isTTY = true;
process.stderr.columns = 100;
