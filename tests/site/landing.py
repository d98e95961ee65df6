"""Where a link must leave its target, as a script for any browser."""

# Just under the header, or as near to it as the end of the page allows.
LANDED = """(target) => {
  const { top, height } = target.getBoundingClientRect();
  const atTheEnd = document.documentElement.scrollHeight - innerHeight - scrollY < 1;
  return height > 0 && top >= 40 && top < (atTheEnd ? innerHeight : 160);
}"""
