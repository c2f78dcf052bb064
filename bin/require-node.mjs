// An old Node would otherwise fail somewhere deep, with a message about something else.
const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 20)) {
  console.error(`Harnessmeter needs Node 20.20 or later, and this is ${process.versions.node}. Install a newer Node.`);
  process.exit(1);
}
